/* What hipcc and clang print for -v -###. */
#ifndef HIPSHIM_DRY_RUN_H
#define HIPSHIM_DRY_RUN_H

#include "toolchain/toolchain.h"

struct dry_run {
    struct toolchain toolchain; /* as far as the text tells */
    struct strings system_includes;
};

/* The words of a LINE that clang or GCC prints for -###. None if an argument goes on in the next line. */
struct strings dry_run_words(const char *line);

/* Whether LINE is one of clang's jobs. */
static inline bool is_job_line(const char *line)
{
    return after_prefix(line, " \"");
}

/* The errors that clang itself printed in OUTPUT, on one line; NULL if there are none. */
const char *driver_errors(const char *output);

/* It looks at no file. */
struct dry_run dry_run_read(const char *output);

#endif
