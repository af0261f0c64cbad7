/* Counters that all shims of a user share. */
#ifndef HIPSHIM_CACHE_STATISTICS_H
#define HIPSHIM_CACHE_STATISTICS_H

#include "base/text.h"

#define CACHE_STATISTICS_FILE "statistics"

struct cache_statistics {
    long long hits, misses; /* passes that found a precompiled header, and those that did not */
    long long made;         /* precompiled headers */
    long long saved_ms;     /* for each hit, the CPU time that making its header took */
    long long growth;       /* bytes added since the cache was last trimmed */
};

/* Returns the new totals. Where there is no cache they are zero. */
struct cache_statistics cache_statistics_add(const struct strings *env, struct cache_statistics more);

#endif
