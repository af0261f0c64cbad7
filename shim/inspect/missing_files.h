/* The files that a failed compile or link says it did not find. */
#ifndef HIPSHIM_MISSING_FILES_H
#define HIPSHIM_MISSING_FILES_H

#include "base/text.h"

/* Each name as the #include spells it, from the messages of clang and GCC in FAILURE. */
struct strings missing_headers(const char *failure);

/* Each NAME of an -lNAME, from the messages of GNU ld, gold, lld and mold. */
struct strings missing_libraries(const char *failure);

#endif
