/* The variables that lead build systems into an overlay, and the real tools back out of it. */
#ifndef HIPSHIM_OVERLAY_VARIABLES_H
#define HIPSHIM_OVERLAY_VARIABLES_H

#include "base/text.h"
#include "command/tool.h"

#define TARGET_LIST_NAME "hipshim-targets.lst"

/* Points what hipcc and clang read back at the real ROCm: they then work exactly as without the shim. */
void overlay_step_out(struct strings *env);

/* Whether a build system runs the tool with these arguments to learn where ROCm is. */
bool asks_for_root(enum tool tool, const char *const *argv);

/* Makes the tool at REAL answer ARGV with the overlay whose shim in DIR was run for it. */
void overlay_step_in(struct strings *env, const char *dir, const char *real, const char *const *argv);

/* Sets NAME to a real ROOT, or unsets it where the tools do better without. */
void set_root_variable(struct strings *env, const char *name, const char *root);

#endif
