/* Finds the real tool behind a name. */
#ifndef HIPSHIM_RESOLVE_H
#define HIPSHIM_RESOLVE_H

#include "base/text.h"

struct tool_request {
    const char *name;
    const char *path;    /* the file that was run or named; NULL for `hipshim exec NAME` */
    bool from_path_list; /* the caller searched PATH, so it means the next of that name */
    bool path_is_self;
    const char *cache;         /* a compiler cache that the caller put before the tool, or NULL */
    const char *supplied_root; /* the ROCm in which attach has put a driver of ours; usually NULL */
};

struct resolution {
    const char *real;            /* NULL if there is none */
    const char *masquerade;      /* a compiler cache whose link stood before it on PATH */
    const char *caches_compiler; /* what that cache's settings would run in the tool's place, or NULL */
    struct strings looked;       /* the folders that were searched */
};

/* It never gives a shim, or a tool that a shim further up has already run for this call. */
struct resolution resolve_tool(const struct tool_request *request, const struct strings *env);

/* The first real NAME on PATH, or NULL. */
const char *real_tool_on_path(const char *name, const struct strings *env);

#endif
