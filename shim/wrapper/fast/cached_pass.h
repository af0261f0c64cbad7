/* Runs one pass, and skips its optimizer and code generator if the cache has their result for the same IR.
 * The front end always runs, so no header has to be tracked. */
#ifndef HIPSHIM_FAST_CACHED_PASS_H
#define HIPSHIM_FAST_CACHED_PASS_H

#include "wrapper/fast/code_cache.h"

/* Prints the compiler's output, and returns its exit status. */
int cached_pass_run(const struct job_run *pass);

#endif
