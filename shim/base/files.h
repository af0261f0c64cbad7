/* Paths and whole files. Failures are returned, with errno set. */
#ifndef HIPSHIM_FILES_H
#define HIPSHIM_FILES_H

#include "base/text.h"

#include <sys/stat.h>
#include <sys/types.h>

const char *base_name(const char *path);
char *dir_name(const char *path);
char *path_join(const char *dir, const char *name);
const char *absolute_path(const char *path);
char *real_path(const char *path);
char *link_target(const char *path);

/* Each of these is false for NULL. */
bool path_exists(const char *path);
bool is_dir(const char *path);
bool is_program(const char *path);
bool is_script(const char *path); /* it starts with #! */
bool same_file(const char *a, const char *b);

/* The names in DIR, sorted. */
struct strings dir_list(const char *dir);

/* The paths below DIR that match PATTERN, whose parts may hold wildcards. The highest version comes first. */
struct strings dir_glob(const char *dir, const char *pattern);

bool make_dirs(const char *path, mode_t mode);

/* Removes PATH and all below it. It follows no link. */
bool remove_folder(const char *path);

/* Whether PATH was written, replaced, made or removed after START, which is on CLOCK_REALTIME. */
bool changed_since(const char *path, struct timespec start);

/* Locks one byte of FD until that is closed. False if another process still holds it after SECONDS. */
bool lock_byte(int fd, off_t byte, int seconds);

/* Whether PATH is a regular file or does not exist, so that another file can be renamed to it. */
bool can_be_replaced(const char *path);

/* Also between file systems. TO is never seen half written. */
bool move_file(const char *from, const char *to);

/* Appends the whole content of FD or PATH. It fails with EFBIG if that is more than LIMIT bytes. */
bool read_all(int fd, size_t limit, struct buffer *into);
bool read_file(const char *path, size_t limit, struct buffer *into);

/* Whether the whole content of PATH is DATA. */
bool file_holds(const char *path, const void *data, size_t size);

/* Makes or overwrites PATH. */
bool write_whole_file(const char *path, const void *data, size_t size);

/* One write that cannot raise SIGPIPE or SIGXFSZ. */
ssize_t write_quietly(int fd, const void *data, size_t size);

/* Writes all of TEXT to FD, also if the caller has made that non-blocking. */
bool write_all(int fd, const struct buffer *text);

/* Moves FD to a number that is not one of stdio's and is closed on exec. -1 stays -1. */
int above_stdio(int fd);

/* Returns the descriptor of an in-memory file that children inherit, or -1. Its number is above those of
 * stdio and the jobserver. */
int memory_file(const void *data, size_t size);

#endif
