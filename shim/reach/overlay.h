/* Makes overlays on disk. */
#ifndef HIPSHIM_OVERLAY_H
#define HIPSHIM_OVERLAY_H

#include "toolchain/rocm.h"

/* The top of an overlay for ROCM: the install's own if it is up to date, else one made in the cache. */
const char *overlay_for(const struct rocm *rocm, const struct strings *env);

/* The install's own overlay, which is made or updated if need be. It fails if that is not possible. */
const char *overlay_for_all_users(const struct rocm *rocm, const struct strings *env);

/* Brings the install's own overlay up to date, and returns its top. */
const char *overlay_set_up(const struct rocm *rocm, const struct strings *env);

#endif
