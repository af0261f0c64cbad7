/* The variables that lead a build to the shim, and how they are hidden from the real tools. */
#ifndef HIPSHIM_OVERLAY_VARIABLES_H
#define HIPSHIM_OVERLAY_VARIABLES_H

#include "command/tool.h"
#include "config/settings.h"

#define EXEC_LIBRARY "libhipshim-exec.so"
#define ENUMERATOR "rocm_agent_enumerator"

/* A copy of ROCM_PATH, if hipshim has set that and not the user. */
#define SUPPLIED_ROOT_VARIABLE "_HIPSHIM_ROCM_PATH"

/* Whether ENV is that of `hipshim run` or `env`, in which every call of a tool reaches the shim. */
bool is_intercepted(const struct strings *env);

/* The entries of LD_PRELOAD, without those whose file is called NAME. */
struct strings preloads_except(const struct strings *env, const char *name);

/* Undoes what any way in has set in ENV, so that hipcc and clang work exactly as without the shim. */
void env_use_real_rocm(struct strings *env);

/* Whether a build system runs the tool with these arguments to learn where ROCm is. */
bool asks_for_root(enum tool tool, const char *const *argv);
bool is_cmakes_root_query(enum tool tool, const char *const *argv);

/* Whether these arguments make hipconfig print the folder of clang. */
bool asks_for_clang(const char *const *argv);

/* If the tool at REAL was called through an overlay's shim in DIR, makes it answer ARGV with that overlay. */
void env_use_overlay(struct strings *env, const char *dir, const char *real, const char *const *argv);

/* Sets NAME to a real ROOT, or unsets it where the tools do better without. */
void set_root_variable(struct strings *env, const char *name, const char *root);

/* A file for ROCM_TARGET_LST that lists the wanted archs. NULL if there are none but the GPUs present, or
 * if HIPSHIM_ARCH is unset and ENUMERATOR finds archs by itself. */
const char *target_list_file(const char *enumerator, const struct settings *settings,
                             const struct strings *env);
bool is_own_target_list(const char *path);

/* Whether the user's own ROCM_TARGET_LST applies. Only HIPSHIM_ARCH overrides it. */
bool has_users_target_list(const struct settings *settings, const struct strings *env);

#endif
