/* Compiles one pass on this machine, with a precompiled header where that gives the same result. */
#ifndef HIPSHIM_FAST_LOCAL_PASS_H
#define HIPSHIM_FAST_LOCAL_PASS_H

#include "run/fast/pass.h"

/* Prints the compiler's output, and returns its exit status. */
int local_pass_run(const struct pass_job *pass);

#endif
