/* Chooses the overlay for a build, and the place for a new one. */
#ifndef HIPSHIM_OVERLAY_H
#define HIPSHIM_OVERLAY_H

#include "tool/overlay/overlay_contents.h"

/* The top of an overlay that matches PLAN, in the cache or a temporary folder. */
const char *overlay_make_for_user(const struct plan_entry *plan, const struct strings *env);

/* The top of an overlay for ROCM: the fixed one if it matches, else one in the cache
 * or a temporary folder. */
const char *overlay_for(const struct rocm *rocm, const struct strings *env);

/* The top of the fixed overlay. It fails if that does not match ROCM. */
const char *overlay_for_all_users(const struct rocm *rocm, const struct strings *env);

/* For a user with no suitable cache: a folder below TMP with an unpredictable name, which later calls find
 * again. NULL if it cannot be made. */
const char *own_temporary_dir(const char *tmp);

#endif
