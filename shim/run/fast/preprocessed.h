/* What a prefix turns out to contain. The input is the output of `-E -dD -dI` for the prefix, a line with
 * SECOND_READING, and the prefix again: a compile reads its includes once more after the precompiled header.
 */
#ifndef HIPSHIM_FAST_PREPROCESSED_H
#define HIPSHIM_FAST_PREPROCESSED_H

#include "base/text.h"

#define SECOND_READING "hipshim_second_reading"

/* Macros whose value differs from one compile to the next are defined as this word. */
#define VARYING_VALUE "hipshim_varying_value"

struct lookup {
    const char *includer; /* for a name in quotes; NULL for one in angle brackets */
    const char *name;
    struct lookup *prev, *next;
};

struct preprocessed {
    const char *obstacle; /* why it must not be precompiled, or NULL */
    size_t code_size;
    bool has_project_code; /* from a header that is not an installed library's */
    struct lookup *lookups;
};

struct preprocessed preprocessed_read(const char *output, bool is_relocatable);

#endif
