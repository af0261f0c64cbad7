#include "toolchain/rocm.h"

#include "base/environment.h"
#include "base/files.h"
#include "config/settings.h"
#include "store/layouts.h"
#include "store/overlay_layout.h"
#include "store/pip_sdk.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/pip_unpack.h"
#include "toolchain/resolve.h"
#include "toolchain/toolchain.h"

#include <stdlib.h>

static const char *program_below(const char *root, const char *name)
{
    return is_program(path_join(root, name)) ? path_join(root, name) : NULL;
}

const char *rocm_clang(const char *root)
{
    const char *clang = layout_program(root, PART_LLVM_PROGRAMS, "clang++");
    if (!clang)
        clang = layout_program(root, PART_LLVM_PROGRAMS, "clang");
    return clang ? clang : program_below(root, "bin/amdclang++");
}

static bool has_compiler(const char *root)
{
    return is_program(path_join(root, "bin/hipcc")) || rocm_clang(root);
}

/* The ROCm root that DIR is or stands for, or NULL. */
static const char *as_root(const char *dir)
{
    if (!dir || !*dir)
        return NULL;
    if (overlay_counterpart(dir))
        dir = overlay_counterpart(dir);
    /* In a pip environment the scripts in bin/ only start the tools in a package. */
    for_each_string (tree, pip_sdk_trees(dir))
        if (has_compiler(tree))
            return real_path(tree);
    if (!has_compiler(dir))
        return NULL;
    /* Up to ROCm 5 hipcc also has a root of its own, inside the whole. */
    if (equal(base_name(real_path(dir)), "hip") && rocm_clang(dir_name(real_path(dir))))
        dir = dir_name(real_path(dir));
    /* Links to this name survive an upgrade, which renames /opt/rocm-VERSION. */
    return same_file(dir, STANDARD_ROCM_ROOT) ? STANDARD_ROCM_ROOT : real_path(dir);
}

static const char *root_of_overlay_on_path(const struct strings *env)
{
    for_each_string (dir, env_path(env))
        if (overlay_bound_tool(dir, "hipcc"))
            return as_root(dir_name(dir));
    return NULL;
}

/* The hipcc in a folder such as ~/bin is someone's wrapper, and the folder above it is no ROCm. */
static const char *root_above(const char *tool)
{
    const char *above = dir_name(dir_name(tool));
    const char *root = as_root(ends_with(above, "/lib/llvm") ? dir_name(dir_name(above)) : above);
    for_each_string (part, text_split("include/hip .info amdgcn llvm lib/llvm/bin", " "))
        if (root && is_dir(path_join(root, part)))
            return root;
    return NULL;
}

const char *rocm_root_of_tool(const char *path)
{
    const char *root = path ? root_above(real_path(path)) : NULL;
    return root || !path ? root : root_above(absolute_path(path));
}

static const char *root_in_variables(const struct strings *env)
{
    for_each_string (name, text_split("ROCM_PATH ROCM_HOME HIP_PATH", " ")) {
        const char *root = as_root(env_get(env, name));
        if (root)
            return root;
    }
    return NULL;
}

static const char *root_without_hipcc_on_path(const struct strings *env)
{
    const char *root = rocm_root_of_tool(real_tool_on_path("amdclang++", env));
    if (!root)
        root = root_of_overlay_on_path(env);
    if (!root)
        root = as_root(STANDARD_ROCM_ROOT);
    for_each_string (dir, dir_glob("/opt", "rocm-*"))
        root = root ? root : as_root(dir);
    return root;
}

static void find_root(struct rocm *rocm, const struct strings *env)
{
    const char *on_path = real_tool_on_path("hipcc", env);
    const char *any_compiler = on_path ? on_path : real_tool_on_path("amdclang++", env);
    if (any_compiler)
        pip_sdk_unpack_in(dir_name(dir_name(absolute_path(any_compiler))), env);
    rocm->root = root_in_variables(env);
    if (!rocm->root)
        rocm->root = on_path ? rocm_root_of_tool(on_path) : root_without_hipcc_on_path(env);
    if (on_path && !rocm_root_of_tool(on_path))
        rocm->hipcc = absolute_path(on_path);
    else if (rocm->root)
        rocm->hipcc = program_below(rocm->root, "bin/hipcc");
}

const char *rocm_root(const struct strings *env)
{
    struct rocm rocm = {0};
    find_root(&rocm, env);
    return rocm.root;
}

bool opt_has_other_rocm(const char *root)
{
    for_each_string (pattern, text_split("rocm*/bin/hipcc rocm/core-*/bin/hipcc", " "))
        for_each_string (hipcc, dir_glob("/opt", pattern))
            if (!same_file(hipcc, path_join(root, "bin/hipcc")))
                return true;
    return false;
}

/* Unsets HIP_PATH and HIP_CLANG_PATH if they name a missing folder or another ROCm's overlay. */
static struct strings environment_for_hipcc(const struct rocm *rocm, const struct strings *activated)
{
    struct strings env = strings_of(activated->items);
    for_each_string (name, text_split("HIP_PATH HIP_CLANG_PATH", " ")) {
        const char *dir = env_get(&env, name), *top = overlay_above(dir);
        if (!is_dir(dir) || (top && !same_file(overlay_counterpart(top), rocm->root)))
            env_set(&env, name, NULL);
    }
    env_use_real_rocm(&env);
    set_root_variable(&env, "ROCM_PATH", rocm->root);
    env_set(&env, "HIP_PLATFORM", "amd");
    return env;
}

/* Only hipcc knows its clang: distributions compile the path in. */
static void ask_hipcc(struct rocm *rocm, const struct strings *activated)
{
    struct strings env = environment_for_hipcc(rocm, activated);
    /* ROCm must be found even where the config files are broken, so only the variable counts here. */
    const char *timeout = env_get(&env, "HIPSHIM_TIMEOUT");
    long seconds = timeout ? strtol(timeout, NULL, 10) : 0;
    struct settings limit = {.timeout = seconds > 0 && seconds <= TIMEOUT_LIMIT ? (int)seconds : 0};
    struct command *cmd =
        command_read(TOOL_HIPCC, "hipcc", rocm->hipcc, (const char *[]){NULL}, &env, &limit);
    const struct toolchain *toolchain = toolchain_of(cmd);
    command_print_warnings(cmd, NULL);
    rocm->device_libs = toolchain->device_libs;
    if (!rocm->root)
        rocm->root = as_root(toolchain->root);
    if (!is_program(toolchain->clang))
        return;
    rocm->clang = toolchain->clang;
    bool is_among_others = toolchain->cc1 && same_file(dir_name(rocm->clang), "/usr/bin");
    rocm->llvm_bin = dir_name(is_among_others ? toolchain->cc1 : rocm->clang);
}

static bool is_shared(const char *root)
{
    return root && (matches_any(root, "/usr /usr/local") || path_exists(path_join(root, "conda-meta")) ||
                    path_exists(path_join(root, "pyvenv.cfg")));
}

struct rocm rocm_find(const struct strings *env)
{
    struct rocm rocm = {0};
    find_root(&rocm, env);
    if (rocm.hipcc)
        ask_hipcc(&rocm, env);
    if (!rocm.clang && rocm.root) {
        rocm.clang = rocm_clang(rocm.root);
        rocm.llvm_bin = rocm.clang ? dir_name(rocm.clang) : NULL;
    }
    rocm.is_shared = is_shared(rocm.root);
    return rocm;
}
