#include "tool/activation/overlay_activation.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "rules/built_in.h"
#include "store/overlay_layout.h"
#include "tool/overlay/overlay.h"
#include "toolchain/compiler_cache.h"
#include "toolchain/enumerator.h"
#include "toolchain/overlay_variables.h"

struct activation {
    const struct strings *env;
    struct rocm rocm;
    const char *top;
    struct strings variables;
};

static void set_path(struct activation *activation)
{
    if (strchr(activation->top, ':'))
        fail(EXIT_USAGE, "%s cannot go on PATH, because it has a colon", activation->top);
    struct strings dirs = {0};
    strings_add(&dirs, path_join(activation->top, OVERLAY_BIN));
    strings_add(&dirs, path_join(activation->top, OVERLAY_HOST_BIN));
    for_each_string (dir, env_path(activation->env))
        if (!overlay_counterpart(dir))
            strings_add(&dirs, dir);
    /* Images that put ROCm's clang on PATH call it by its bare name. */
    const char *llvm_bin = path_join(activation->top, OVERLAY_LLVM_BIN);
    struct strings path = {0};
    for_each_string (dir, dirs) {
        if (same_file(dir, activation->rocm.llvm_bin) && ends_with(real_path(dir), "/llvm/bin") &&
            !strings_has(&path, llvm_bin))
            strings_add(&path, llvm_bin);
        strings_add(&path, dir);
    }
    env_set(&activation->variables, "PATH", strings_join(&path, ":"));
}

/* This overlay's shim for PATH, which is a real tool or a shim of another overlay. NULL if it has none. */
static const char *shim_for(const struct activation *activation, const char *path)
{
    const char *name = base_name(path), *other_top = overlay_above(path);
    if (other_top) {
        const char *twin = format("%s%s", activation->top, path + strlen(other_top));
        return is_program(twin) ? twin : NULL;
    }
    for_each_string (dir, text_split(OVERLAY_LLVM_BIN " " OVERLAY_BIN, " ")) {
        const char *shim_dir = path_join(activation->top, dir);
        if (same_file(path, overlay_bound_tool(shim_dir, name)))
            return path_join(shim_dir, name);
    }
    return NULL;
}

/* If the variable names a tool of this ROCm, perhaps with arguments, replaces the tool with its shim. Any
 * other tool is the user's choice. False if the variable names no tool at all. */
static bool redirect_tool(struct activation *activation, const char *name)
{
    const char *value = env_get(activation->env, name);
    if (!value)
        return false;
    const char *program = is_program(value) ? value : text_copy(value, strcspn(value, " \t"));
    if (!strchr(program, '/'))
        return true; /* PATH leads it to the shim */
    const char *shim = shim_for(activation, program);
    if (shim)
        env_set(&activation->variables, name, format("%s%s", shim, value + strlen(program)));
    return shim || (is_program(program) && !overlay_above(program));
}

static void set_tool(struct activation *activation, const char *name, const char *default_shim)
{
    const char *shim = path_join(activation->top, default_shim);
    if (!redirect_tool(activation, name) && is_program(shim))
        env_set(&activation->variables, name, shim);
}

/* A system's clang also builds what has nothing to do with HIP, and such builds record $CC. */
static void redirect_compiler(struct activation *activation, const char *name)
{
    const char *value = env_get(activation->env, name);
    if (value && (!activation->rocm.is_shared || strstr(value, "/hipcc")))
        redirect_tool(activation, name);
}

static void set_llvm(struct activation *activation)
{
    env_set(&activation->variables, "HIP_CLANG_PATH", path_join(activation->top, OVERLAY_LLVM_BIN));
    set_tool(activation, "HIPCXX", OVERLAY_LLVM_BIN "/clang++");
    set_tool(activation, "TRITON_HIP_LLD_PATH", OVERLAY_LLVM_BIN "/ld.lld");
    const char *xla = env_get(activation->env, "LLVM_PATH"), *xla_bin = xla ? path_join(xla, "bin") : NULL;
    if (!is_dir(xla) || overlay_counterpart(xla_bin) || same_file(xla_bin, activation->rocm.llvm_bin))
        env_set(&activation->variables, "LLVM_PATH", path_join(activation->top, "llvm"));
}

static void set_root(struct activation *activation)
{
    env_set(&activation->variables, "ROCM_HOME", activation->top);
    env_set(&activation->variables, "ROCM_PATH", activation->top);
    const char *hip = env_get(activation->env, "HIP_PATH");
    if (hip && (overlay_counterpart(hip) || same_file(hip, activation->rocm.root)))
        env_set(&activation->variables, "HIP_PATH", activation->top);
    if (activation->rocm.hipcc)
        set_tool(activation, "HIPCC", OVERLAY_BIN "/hipcc");
    redirect_compiler(activation, "CC");
    redirect_compiler(activation, "CXX");
}

/* CMake takes its default archs from rocm_agent_enumerator, which reads this file. */
static void set_target_list(struct activation *activation, const struct settings *settings)
{
    if (has_users_target_list(settings, activation->env))
        return;
    const char *enumerator = enumerator_in(activation->rocm.root);
    const char *path =
        settings->mode == MODE_FIX ? target_list_file(enumerator, settings, activation->env) : NULL;
    if (path || is_own_target_list(env_get(activation->env, "ROCM_TARGET_LST")))
        env_set(&activation->variables, "ROCM_TARGET_LST", path ? path : "");
}

struct strings overlay_variables(const struct strings *env, bool for_other_users)
{
    struct activation activation = {.env = env, .rocm = rocm_find(env)};
    activation.top =
        for_other_users ? overlay_for_all_users(&activation.rocm, env) : overlay_for(&activation.rocm, env);
    set_path(&activation);
    if (activation.rocm.root)
        set_root(&activation);
    if (activation.rocm.llvm_bin)
        set_llvm(&activation);
    /* The list is in this user's cache. Others get the same archs from the overlay's enumerator. */
    if (!for_other_users)
        set_target_list(&activation, settings_load(&built_in_rules, env));
    env_set(&activation.variables, "CCACHE_COMPILERCHECK",
            ccache_compiler_check(ccache_config(env_which(env, "ccache"), env), env));
    return activation.variables;
}
