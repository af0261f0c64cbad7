/* The "In file included from" lines of a warning. Behind a precompiled header they lead through the header's
 * own source, and are put back here, so that the pass need not run again for the sake of a warning. */
#ifndef HIPSHIM_FAST_INCLUDE_STACK_H
#define HIPSHIM_FAST_INCLUDE_STACK_H

#include "base/text.h"
#include "inspect/sources/directives.h"

/* OUTER, and then clang's line for the #include at DIRECTIVE of TEXT, which is the file PATH. NULL if OUTER
 * is, or if the line's number is in doubt. */
const char *include_stack_through(const char *outer, const char *path, const char *text,
                                  const struct directive *directive);

/* STACKS has the true stack, or an empty one, for each line of PCH_SOURCE. Other stacks stay as they are. */
struct buffer include_stacks_restored(struct buffer messages, const char *source, const char *pch_source,
                                      const struct strings *stacks);

#endif
