/* The places where the preprocessor looked for a header, or would have for a __has_include. A file that
 * appears or goes at one of them makes a precompiled header stale, although no file that it read has changed.
 */
#ifndef HIPSHIM_FAST_LOOKUPS_H
#define HIPSHIM_FAST_LOOKUPS_H

#include "run/fast/manifest.h"
#include "run/fast/preprocessed.h"

struct search_path {
    struct strings dirs;    /* in the order of a search for a name in quotes */
    struct strings missing; /* folders that clang left out because they do not exist */
};

/* From what `clang -cc1 -v` prints. */
struct search_path search_path_read(const char *output);

/* Adds the names that the conditions and macros in TEXT could look for. INCLUDER is the file that holds TEXT.
 */
void lookups_add_conditional(struct lookup **lookups, const char *includer, const char *text);

/* Fills in the manifest's absent and present paths. */
void lookups_record(const struct lookup *lookups, const struct search_path *path, struct manifest *manifest);

/* Whether the extra -iquote of PREFIX, which is the first of PATH, leads any other include to another file.
 */
bool lookups_are_misled(const struct lookup *lookups, const struct search_path *path,
                        const struct prefix *prefix);

#endif
