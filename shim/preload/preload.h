/* The library that `hipshim run` and `env` preload. It sends calls of compilers and linkers to hipshim.
 *
 * Its code runs after vfork, in signal handlers and before libc or a sanitizer is initialized. So it never
 * allocates, and it avoids libc's string functions, which sanitizers replace. */
#ifndef HIPSHIM_PRELOAD_H
#define HIPSHIM_PRELOAD_H

#include <linux/limits.h>
#include <stdbool.h>
#include <stddef.h>

#define EXPORTED __attribute__((visibility("default")))

/* loader.c */
void *next_function(const char *name); /* the definition that this library's own hides */
void *next_spawn_function(const char *name);
const char *own_library_path(void);

/* words.c */
size_t length_of(const char *text);
size_t count_of(char *const *words);
const char *skip_prefix(const char *text, const char *prefix); /* NULL if TEXT does not start with it */
bool is_same(const char *a, const char *b);
bool contains(const char *text, const char *part);
const char *file_name_of(const char *path);
const char *variable_in(char *const *env, const char *name);

/* Appends LENGTH bytes to the string in PATH. False if they do not fit. */
bool path_append(char path[static PATH_MAX], const char *text, size_t length);

/* redirect.c */

/* Whether hipshim wants to see a call of this program. Only its file name counts. */
bool is_watched(const char *file, char *const *argv);

/* Whether hipshim itself is starting PATH in this process. */
bool has_passed(const char *path, char *const *env);

/* False if the wrapper of this library's install is missing, or this user may not run it. */
bool find_hipshim(char path[static PATH_MAX]);

/* How many more words than ARGV the redirected command has, counting its final NULL. */
enum {
    EXTRA_WORDS = 4
};

void fill_redirected(char **words, const char *hipshim, const char *path, char *const *argv);

/* listing.c */

/* Whether the call only makes the loader list a program's libraries. */
bool lists_libraries(const char *file, char *const *argv, char *const *env);

/* Copies ENV to CHANGED, with ENTRY as the room for an LD_PRELOAD that lacks hipshim's libraries. */
void fill_without_own_preloads(char **changed, char entry[static PATH_MAX], char *const *env);

/* exec_calls.c */
void find_next_functions(void);

/* The server outlives the build that started it, so its calls are not redirected. It gives a compiler the
 * client's environment, and the compiler loads this library by itself if that client had it. */
extern bool is_sccache_server;

#endif
