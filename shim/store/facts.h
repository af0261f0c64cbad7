/* Caches answers that take a process to get, until a file that they came from changes. toolchain/query.h
 * combines these steps. */
#ifndef HIPSHIM_FACTS_H
#define HIPSHIM_FACTS_H

#include "base/text.h"

#include <time.h>

struct fact {
    const struct strings *env;
    struct buffer key, sources;
    /* Something that only some answers depend on, such as PATH. Set depends_on_variant for those. */
    const char *variant;
    bool depends_on_variant;
    bool expires_soon; /* for a failure whose cause is unknown: the answer is then kept for a minute */
    bool is_outdated;  /* a file changed while the tool was running, so the answer is not kept */
    struct timespec asked_at;
};

struct fact fact_named(const struct strings *env, const char *name);

/* Adds TEXT to the cache key. NULL is allowed, and differs from every text. */
void fact_key(struct fact *fact, const char *text);

/* NULL if the answer is missing, stale or damaged, or if its file belongs to another user. */
const char *fact_load(const struct fact *fact);

/* Waits up to SECONDS for another process that is making the same query, and makes others wait for this
 * one until the returned descriptor is closed. -1 if there is no lock to be had. */
int fact_lock(const struct fact *fact, int seconds);

/* Call this before the tool runs. */
void fact_start_asking(struct fact *fact);

/* Records the file as it is now, so call it before the tool runs. For a file that only the answer names it
 * may come later: the fact is then dropped if the file changed in between.
 * PATH need not exist: the answer then holds until it does. NULL is ignored. */
void fact_depends_on(struct fact *fact, const char *path);

/* It does nothing if the cache cannot be written. */
void fact_store(const struct fact *fact, const char *answer);

/* The answer in the NUL-terminated content of a cache file, or NULL. */
const char *fact_parse(const char *data, size_t size);

#endif
