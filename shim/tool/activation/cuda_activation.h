/* The variables of --cuda, which lead a build to hipshim's CUDA toolkit and away from any other. */
#ifndef HIPSHIM_CUDA_ACTIVATION_H
#define HIPSHIM_CUDA_ACTIVATION_H

#include "base/text.h"

/* NAME=VALUE for each variable to set in ENV. */
struct strings cuda_variables(const struct strings *env, const char *top);

#endif
