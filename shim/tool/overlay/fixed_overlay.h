/* The fixed overlay: a link at a known place in the install, to one of the overlays beside it. */
#ifndef HIPSHIM_FIXED_OVERLAY_H
#define HIPSHIM_FIXED_OVERLAY_H

#include "tool/overlay/overlay_contents.h"

/* The top of an overlay in the install that matches PLAN. Making one needs the right to write there. */
const char *overlay_make_in_install(const struct plan_entry *plan);

bool fixed_overlay_matches(const struct rocm *rocm, const struct strings *env);

/* Points the link at an overlay for ROCM. The one that it led to stays, since build folders may name it. */
void fixed_overlay_set_up(const struct rocm *rocm, const struct strings *env);

/* Removes the link and all of the install's overlays, except files that hipshim did not make. */
void fixed_overlay_remove(void);

#endif
