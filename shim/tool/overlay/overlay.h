/* Makes overlays on disk. */
#ifndef HIPSHIM_OVERLAY_H
#define HIPSHIM_OVERLAY_H

#include "toolchain/rocm.h"

/* The top of an overlay for ROCM: the install's own if it is up to date, else one in the cache
 * or a temporary folder. */
const char *overlay_for(const struct rocm *rocm, const struct strings *env);

/* The top of the install's own overlay. It fails if that is out of date. */
const char *overlay_for_all_users(const struct rocm *rocm, const struct strings *env);

/* Brings the install's own overlay up to date, and returns its top. */
const char *overlay_set_up(const struct rocm *rocm, const struct strings *env);

/* For a user with no suitable cache: a folder below TMP with an unpredictable name, which later calls find
 * again. NULL if it cannot be made. */
const char *own_temporary_dir(const char *tmp);

#endif
