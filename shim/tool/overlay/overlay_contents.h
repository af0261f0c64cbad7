/* What an overlay for one ROCm holds. An overlay is up to date exactly when it matches its plan. */
#ifndef HIPSHIM_OVERLAY_CONTENTS_H
#define HIPSHIM_OVERLAY_CONTENTS_H

#include "base/hashtable.h"
#include "toolchain/rocm.h"

/* How the text files of an overlay begin, in this release and in earlier ones. */
#define CMAKE_FORWARD_START "include([==["
#define CMAKE_SEARCH_START "list(APPEND CMAKE_PREFIX_PATH [==["
#define SCRIPT_START "#!/bin/sh\nexec \"${0%/*}/../host/hipshim\" "

/* At the top of an overlay whose lib is as the present release makes it. */
#define THIN_MARKER ".hipshim-thin"

enum entry_kind {
    ENTRY_DIR,
    ENTRY_LINK,
    ENTRY_TEXT,   /* a file whose content is the target */
    ENTRY_SCRIPT, /* the same, to be run */
    ENTRY_BINARY, /* hipshim itself */
};

/* A hash table by path, in which a folder comes before what it holds. */
struct plan_entry {
    const char *path, *target;
    enum entry_kind kind;
    UT_hash_handle hh;
};

/* PREFIX_LINK leads from the overlay's top to the install's prefix. KEEPS_OLD_PATHS asks for the paths of the
 * first release's layout, which existing build folders name. */
struct plan_entry *overlay_plan(const struct rocm *rocm, const struct strings *env, const char *prefix_link,
                                bool keeps_old_paths);

#endif
