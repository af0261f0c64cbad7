/* What hipcc and clang print for -v -###. */
#ifndef HIPSHIM_DRY_RUN_H
#define HIPSHIM_DRY_RUN_H

#include "toolchain/toolchain.h"

struct dry_run {
    struct toolchain toolchain; /* as far as the text tells */
    struct strings system_includes;
};

/* The errors that clang itself printed in OUTPUT, on one line; NULL if there are none. */
const char *driver_errors(const char *output);

/* It looks at no file. */
struct dry_run dry_run_read(const char *output);

#endif
