/* The user's cache folder, and the files that the shim generates for a build. */
#ifndef HIPSHIM_CACHE_H
#define HIPSHIM_CACHE_H

#include "base/files.h"

/* The parts of the cache. Each name in one of these folders is an entry that can be removed by itself. */
#define CACHE_FILES "files"
#define CACHE_FACTS "facts"
#define CACHE_CODE "code"
#define CACHE_OVERLAYS "overlays"

#define GENERATED_RESPONSE_FILE "arguments.rsp"

/* Whether a file belongs to this user or to root, and no one else can write it. */
bool is_trusted(const struct stat *status);

/* The subfolder PART of the cache, which is created if it is missing. NULL if it is not trusted. */
const char *cache_dir(const struct strings *env, const char *part);

/* The path of a file in the cache that has this content and the base name NAME. NULL if it cannot be
 * written. */
const char *cache_file(const struct strings *env, const char *name, const void *data, size_t size);

/* Entries are removed in the order of their last use. */
void cache_mark_used(const char *entry);

/* Counts what this process adds to the cache. Taking the count resets it. */
void cache_note_growth(size_t bytes);
long long cache_take_growth(void);

/* A path at which the real tool and its children can read this content from memory, or NULL. */
const char *memory_path(const void *data, size_t size);
void memory_path_close(const char *path);

/* Tries cache_file(), and then memory_path(). */
const char *generated_file(const struct strings *env, const char *name, const void *data, size_t size);

#endif
