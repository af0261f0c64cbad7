/* What an overlay for one ROCm holds. */
#ifndef HIPSHIM_OVERLAY_CONTENTS_H
#define HIPSHIM_OVERLAY_CONTENTS_H

#include "base/hashtable.h"
#include "toolchain/rocm.h"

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

/* Also adds the folders above PATH. The first entry for a path wins. */
void overlay_plan_add(struct plan_entry **plan, enum entry_kind kind, const char *path, const char *target);

/* LINK_TO_INSTALL leads from the overlay's top to hipshim's install prefix. */
struct plan_entry *overlay_plan(const struct rocm *rocm, const struct strings *env,
                                const char *link_to_install);

#endif
