/* The files of a ROCm that `hipshim attach` has changed.
 *
 *     DIR/TOOL             a copy of the wrapper whose stamp holds this path
 *     DIR/TOOL.unshimmed   the real tool, in the same folder so that it still finds its parts
 *     .hipshim-attach/     at the root: an install prefix for the copies, and the list of attached tools
 */
#ifndef HIPSHIM_ATTACHED_H
#define HIPSHIM_ATTACHED_H

#include <limits.h>
#include <stdbool.h>

/* It must not be ".real", which hand-made wrappers use. clang prints its name only up to the last dot. */
#define UNSHIMMED_SUFFIX ".unshimmed"
#define ATTACH_STATE_DIR ".hipshim-attach"

/* Part of both programs. attach fills it in each copy, so a copy needs no file to know what it is. */
struct attach_stamp {
    char marker[32];
    bool is_supplied;    /* the ROCm had no tool of this name */
    char path[PATH_MAX]; /* where the copy was put; empty in an ordinary hipshim */
};

extern const struct attach_stamp *const volatile own_stamp;

/* The real tool behind PATH if that leads to an attached tool, and otherwise PATH. */
const char *unshimmed_file(const char *path);

/* The state folder of the attached ROCm that holds FILE, or NULL. FILE is absolute and has no links. */
const char *attach_state_above(const char *file);

#endif
