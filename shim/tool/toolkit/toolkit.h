/* Makes the CUDA toolkit of --cuda; store/toolkit_layout.h describes it. */
#ifndef HIPSHIM_TOOLKIT_H
#define HIPSHIM_TOOLKIT_H

#include "base/text.h"

/* The top of a toolkit for the ROCm that ENV means. With FOR_OTHER_USERS it lies in hipshim's install. */
const char *toolkit_for(const struct strings *env, bool for_other_users);

#endif
