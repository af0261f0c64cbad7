/* Recognising the copies of the wrapper that attach puts into a ROCm. */
#ifndef HIPSHIM_ATTACH_COPY_H
#define HIPSHIM_ATTACH_COPY_H

#include "base/files.h"
#include "store/attached.h"

/* A file has this suffix while it is being written. */
#define UNFINISHED_SUFFIX ".hipshim-new"

enum {
    LARGEST_HIPSHIM = 64 << 20
};

/* False unless PATH leads to a hipshim, of any release that can attach. */
bool read_stamp(const char *path, struct attach_stamp *stamp);

/* Whether PATH itself, and not a link, is an attached copy. */
bool is_attached_copy(const char *path);

bool file_has_text(const char *path, const char *text);

/* Gives PATH this content in one step, with the mode and, where allowed, the owner of LIKE. It never writes
 * into the old file, which may be running or have other hard links. False, with errno set, on failure. */
bool replace_file(const char *path, const struct buffer *content, const struct stat *like);

/* COPY is a shim with this STAMP and with no real tool beside it: a link that was followed when the ROCm was
 * copied, or a hard link. Returns the nearest shim that it can stand for, so that a copied ROCm comes before
 * the original. NULL if there is none. */
const char *shim_behind_copy(const char *copy, const struct attach_stamp *stamp);

/* Links the real tool of that shim beside COPY too. */
bool adopt_linked_copy(const char *copy, const struct attach_stamp *stamp);

#endif
