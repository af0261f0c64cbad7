/* The cache of generated code. An entry is the output file of one job, under a key that has all that decides
 * it. */
#ifndef HIPSHIM_FAST_CODE_CACHE_H
#define HIPSHIM_FAST_CODE_CACHE_H

#include "base/text.h"

/* One of the driver's jobs, as a process of its own gets it. */
struct job_run {
    struct strings argv, env;
    const char *scratch; /* the start of the paths of its temporary files, in the folder of the driver's */
};

/* The start of a key: the compiler, its variables, and the WORDS of JOB with the content of each file that
 * they name. A temporary file counts by its content alone. */
struct buffer code_key(const struct job_run *job, const struct strings *words);

struct cached_code {
    const char *last_words; /* what the job prints when it ends */
    struct buffer output;
};

/* False if there is no entry, or only a damaged one. */
bool code_cache_load(const struct strings *env, const struct buffer *key, struct cached_code *into);

/* Stores the file at OUTPUT, and keeps the cache within its limit. It never fails. */
void code_cache_store(const struct strings *env, const struct buffer *key, const char *last_words,
                      const char *output);

#endif
