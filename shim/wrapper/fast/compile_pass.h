/* `hipshim --compile-pass -c PASS.ii -o OUTPUT`: the compiler that ccache runs on a miss, and distccd on a
 * worker. */
#ifndef HIPSHIM_FAST_COMPILE_PASS_H
#define HIPSHIM_FAST_COMPILE_PASS_H

#include "base/text.h"

/* Returns the exit status. */
int compile_pass(const struct strings *argv, const struct strings *env);

#endif
