/* What hipshim knows about the launchers of compilers: caches and build farms. */
#ifndef HIPSHIM_COMPILER_CACHE_H
#define HIPSHIM_COMPILER_CACHE_H

#include "base/text.h"

/* A direct hit runs no program, and its key holds nothing of what the compiler would have run. */
#define OLD_OBJECTS_WARNING                                                                                  \
    "ccache can serve objects that were built without hipshim, if its compiler is a wrapper such as "        \
    "mpicxx, or if compiler_check is none or a string."

/* For the initializers of arrays. */
#define COMPILER_CACHE_NAMES "ccache", "sccache"
#define LAUNCHER_NAMES COMPILER_CACHE_NAMES, "distcc", "icecc"

/* Both judge by the file name. PATH may be NULL. */
bool is_compiler_cache(const char *path);
bool is_launcher(const char *path);

/* The settings that the program CCACHE, which may be NULL, takes from ENV and its config files. */
const char *ccache_config(const char *ccache, const struct strings *env);

/* One of them, or "". */
const char *ccache_setting(const char *config, const char *key);

/* The same as ccache_config, but "" if the program CACHE is NULL or another cache. */
const char *cache_config(const char *cache, const struct strings *env);

/* Whether its folder has any of the subfolders that hold results. */
bool ccache_has_been_used(const char *config);

/* A compiler check that runs `hipshim fingerprint`, and then the user's OWN. */
const char *check_with_fingerprint(const char *own);

/* The same for the check that a ccache with CONFIG would use in ENV. */
const char *ccache_compiler_check(const char *config, const struct strings *env);

/* Whether CHECK, a compiler check of ccache's, does that. */
bool runs_fingerprint(const char *check);

/* The name by which that check calls hipshim. */
const char *fingerprint_program(void);

#endif
