/* Keeps the cache within its size by removing what was used least recently. */
#ifndef HIPSHIM_CACHE_TRIM_H
#define HIPSHIM_CACHE_TRIM_H

#include "base/text.h"

#include <time.h>

enum cache_part {
    CACHE_PART_FILES,
    CACHE_PART_FACTS,
    CACHE_PART_CODE,
    /* Build folders name overlays for any length of time, so trimming neither counts nor removes them. */
    CACHE_PART_OVERLAYS,
    CACHE_PART_COUNT,
};

struct cache_entry {
    const char *path;
    enum cache_part part;
    long long size;
    time_t last_used;
    struct cache_entry *prev, *next;
};

/* The least recently used comes first. */
struct cache_entry *cache_entries(const struct strings *env);

long long cache_size(const struct cache_entry *entries);

/* Removes entries until the rest fit in LIMIT bytes. It keeps those that a running process names. A negative
 * LIMIT also takes the files that were made moments ago. */
void cache_trim(const struct strings *env, long long limit);

/* Trims if this process has added to the cache, and all have added enough since the last time. */
void cache_trim_if_grown(const struct strings *env, long long limit);

#endif
