/* Overlays on disk. Each is named after its contents, and is never changed once it is made. */
#ifndef HIPSHIM_OVERLAY_FILES_H
#define HIPSHIM_OVERLAY_FILES_H

#include "tool/overlay/overlay_contents.h"

/* Whether TOP has all of PLAN, and no other user can change it. Files that a build has added do not count. */
bool overlay_matches(const struct plan_entry *plan, const char *top);

/* The top of an overlay in DIR that matches PLAN, which is made if there is none. NULL on failure, with errno
 * set. */
const char *overlay_make(const struct plan_entry *plan, const char *dir);

/* Removes the overlays in DIR, and then DIR. A file that was added to one, or changed, stays. False if
 * anything is left. */
bool overlay_remove_all(const char *dir);

/* A folder that every user can read, whatever the umask. */
bool make_open_dir(const char *path);

#endif
