/* Answers that cost a process to get, cached until a file that they came from changes.
 *
 *     struct fact fact = fact_named(env, "clang-accepts");
 *     fact_key(&fact, arch);
 *     const char *answer = fact_load(&fact);
 *     if (!answer) {
 *         fact_depends_on(&fact, clang);
 *         answer = fact_store(&fact, ask(clang, arch));
 *     }
 */
#ifndef HIPSHIM_FACTS_H
#define HIPSHIM_FACTS_H

#include "base/text.h"

struct fact {
    const struct strings *env;
    struct buffer key, sources;
    bool doubtful; /* set it for a failure whose cause is unknown: the answer is then kept for a minute */
};

struct fact fact_named(const struct strings *env, const char *name);

/* Adds to the question. NULL is a value of its own. */
void fact_key(struct fact *fact, const char *text);

/* PATH need not exist: the answer then holds until it does. NULL is ignored. */
void fact_depends_on(struct fact *fact, const char *path);

/* NULL if the answer is absent, stale, damaged or someone else's. */
const char *fact_load(const struct fact *fact);

/* Returns ANSWER, whether or not the cache could take it. */
const char *fact_store(const struct fact *fact, const char *answer);

/* The answer in the NUL-terminated content of a cache file, or NULL. */
const char *fact_parse(const char *data, size_t size);

#endif
