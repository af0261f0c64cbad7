/* Finds the compiler cache that has started this call, among the processes above it. */
#ifndef HIPSHIM_CALLING_CACHE_H
#define HIPSHIM_CALLING_CACHE_H

#include "base/text.h"

#define CCACHE_CHILD_VARIABLE "CCACHE_DISABLE" /* ccache sets it for what it runs */

enum cache_kind {
    NO_CACHE,
    CCACHE,
    SCCACHE,
};

struct calling_cache {
    enum cache_kind kind;
    const char *process;      /* its folder in /proc */
    const char *program;      /* a ccache that prints the settings, or NULL */
    bool is_parent;           /* no wrapper or driver stands in between */
    struct strings arguments; /* what the build gave it; sccache's server has none */
};

/* A cache that a shim has started does not count, since that shim has told it what it must know. Neither does
 * one above a shim's query. */
struct calling_cache calling_cache(const struct strings *env);

/* Each sccache that a build has running in this folder. COUNT gets their number. */
struct calling_cache *sccache_clients(const struct strings *env, size_t *count);

#endif
