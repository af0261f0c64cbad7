/* The includes with which a source begins. Each leading part of them could be precompiled. */
#ifndef HIPSHIM_FAST_PREFIX_H
#define HIPSHIM_FAST_PREFIX_H

#include "base/text.h"

struct prefix {
    const char *text; /* #include lines that find the same files from any folder */
    /* The files that those lines must find, for the ones that the source finds beside their includer. If
     * their paths are relative, QUOTE_DIR is the -iquote with which the lines find them by the same names. */
    struct strings local_files;
    const char *quote_dir;
    /* The source's own headers that are being read where the prefix ends, and their include guards. They
     * are no part of the prefix, so the prefix must not depend on them. */
    struct strings open_headers, open_guards;
    /* For each line, how clang says where the source includes it; empty if that is in doubt. */
    struct strings include_stacks;
    struct prefix *prev, *next; /* the next is shorter */
};

/* The prefixes of the source of the cc1 job ARGV, the longest first. The last has no line, and so stands for
 * the forced includes alone. */
struct prefix *prefixes_of(const struct strings *argv);

#endif
