#include "toolchain/overlay_variables.h"

#include "base/environment.h"
#include "base/files.h"
#include "store/cache.h"
#include "store/overlay_layout.h"
#include "toolchain/enumerator.h"

#define TARGET_LIST_NAME "hipshim-targets.lst"

/* Debian's clang does not find its device libraries if it is told that the root is /usr. */
void set_root_variable(struct strings *env, const char *name, const char *root)
{
    env_set(env, name, equal(root, "/usr") || equal(root, NO_COUNTERPART) ? NULL : root);
}

struct strings preloads_except(const struct strings *env, const char *name)
{
    struct strings others = {0};
    for_each_string (library, text_split(env_get(env, "LD_PRELOAD"), ": "))
        if (!equal(base_name(library), name))
            strings_add(&others, library);
    return others;
}

bool is_intercepted(const struct strings *env)
{
    const char *preloads = env_get(env, "LD_PRELOAD");
    return preloads && strstr(preloads, EXEC_LIBRARY);
}

bool is_own_target_list(const char *path)
{
    return path && equal(base_name(path), TARGET_LIST_NAME);
}

bool has_users_target_list(const struct settings *settings, const struct strings *env)
{
    const char *list = env_get(env, "ROCM_TARGET_LST");
    return list && !is_own_target_list(list) && !settings->archs.count;
}

const char *target_list_file(const char *enumerator, const struct settings *settings,
                             const struct strings *env)
{
    struct wanted_archs wanted = wanted_archs(settings, env);
    if (!wanted.ids.count || equal(wanted.source, GPU_SOURCE))
        return NULL;
    if (!equal(wanted.source, settings->archs_place) &&
        equal(enumerator_archs_of(enumerator, settings, env).source, ENUMERATOR_SOURCE))
        return NULL;
    const char *list = format("%s\n", strings_join(&wanted.ids, "\n"));
    return cache_file(env, TARGET_LIST_NAME, list, strlen(list));
}

/* The shim has seen this step, so the programs that the tool runs need not be intercepted. */
static void undo_activation(struct strings *env)
{
    if (is_intercepted(env)) {
        struct strings others = preloads_except(env, EXEC_LIBRARY);
        env_set(env, "LD_PRELOAD", others.count ? strings_join(&others, ":") : NULL);
    }
    if (equal(env_get(env, "ROCM_PATH"), env_get(env, SUPPLIED_ROOT_VARIABLE)))
        env_set(env, "ROCM_PATH", NULL);
}

void env_use_real_rocm(struct strings *env)
{
    undo_activation(env);
    static const char *const names[] = {"ROCM_PATH", "HIP_PATH", "HIP_CLANG_PATH"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = env_get(env, names[i]);
        const char *real = value ? overlay_counterpart(value) : NULL;
        if (real)
            set_root_variable(env, names[i], real);
    }
    /* That list is for CMake. From it hipcc would take archs that no rule has logged. */
    if (is_own_target_list(env_get(env, "ROCM_TARGET_LST")))
        env_set(env, "ROCM_TARGET_LST", NULL);
}

/* hipconfig takes bundled short options and abbreviated long ones. */
bool asks_for_clang(const char *const *argv)
{
    for (; *argv; argv++)
        if (matches_any(*argv, "--hip* -l* -[!-]*l*"))
            return true;
    return false;
}

void env_use_overlay(struct strings *env, const char *dir, const char *real, const char *const *argv)
{
    /* A build folder that records the fixed overlay by its link follows an upgrade. */
    const char *top = overlay_above(real_path(dir)), *as_called = overlay_above(dir);
    top = same_file(as_called, top) ? as_called : top;
    if (!top || !same_file(overlay_bound_tool(dir, base_name(real)), real))
        return;
    const char *cmake_root = path_join(top, OVERLAY_CMAKE_ROOT);
    const char *root = is_cmakes_root_query(TOOL_CLANG, argv) && is_dir(cmake_root) ? cmake_root : top;
    env_set(env, "ROCM_PATH", root);
    env_set(env, "HIP_PATH", root);
    const char *llvm_bin = path_join(top, OVERLAY_LLVM_BIN);
    if (!is_dir(llvm_bin))
        return;
    env_set(env, "HIP_CLANG_PATH", llvm_bin);
    /* Perl's hipconfig prefers a bin/clang below this. In /usr that is the system's, not ROCm's.
     * Set only when asked: the hipcc that a full report runs would take its flags from there. */
    if (asks_for_clang(argv))
        env_set(env, "HIP_ROCCLR_HOME", dir_name(llvm_bin));
}

bool is_cmakes_root_query(enum tool tool, const char *const *argv)
{
    return tool == TOOL_CLANG && equal(argv[0], "-v") && equal(argv[1], "-print-targets") && !argv[2];
}

/* CMake takes its default archs from the rocm_agent_enumerator of the root that it is told. */
bool asks_for_root(enum tool tool, const char *const *argv)
{
    return tool == TOOL_HIPCONFIG || is_cmakes_root_query(tool, argv);
}
