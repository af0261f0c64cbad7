/* Everything that a precompiled header was made from. It is used only while all of that still holds. */
#ifndef HIPSHIM_FAST_MANIFEST_H
#define HIPSHIM_FAST_MANIFEST_H

#include "run/fast/prefix.h"

/* In the folder of one precompiled header. */
#define PCH_FILE "header.pch"
#define PCH_SOURCE "hipshim-prefix.hip"

struct manifest {
    const char *dir;
    struct strings files;      /* all that were read, in the order of a dependency file */
    struct strings user_files; /* those that are no system headers */
    struct strings absent;     /* where a new file would be found instead, or would change a __has_include */
    struct strings present;    /* what a __has_include may have found */
    /* Paths that the header made absolute, and symbols that it moved. A result must not show them. */
    struct strings altered_text;
    long long cost_ms, code_size;
};

/* Records the content of the files and of the precompiled header as it is now. */
bool manifest_write(const struct manifest *manifest);

enum manifest_state {
    MANIFEST_MISSING,
    MANIFEST_STALE,      /* or damaged */
    MANIFEST_UNSUITABLE, /* it is current, but depends on one of this source's open headers */
    MANIFEST_USABLE,
};

/* Reads the manifest in DIR, and compares it with the files, by their content. */
enum manifest_state manifest_check(const char *dir, const struct prefix *prefix, struct manifest *into);

#endif
