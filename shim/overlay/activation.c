#include "overlay/activation.h"

#include "base/environment.h"
#include "base/message.h"
#include "cache.h"
#include "install.h"
#include "launcher.h"
#include "overlay/layout.h"
#include "overlay/overlay.h"
#include "overlay/variables.h"
#include "wanted_archs.h"

#define RTC_PRELOAD "lib/hipshim/libhipshim-rtc.so"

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

/* A variable that names some other tool is the user's choice, and stays. */
static void set_tool(struct activation *activation, const char *name, const char *dir, const char *tool)
{
    const char *current = env_get(activation->env, name), *shim_dir = path_join(activation->top, dir);
    if (current && is_program(current) && !overlay_counterpart(dir_name(current))) {
        const char *bin = path_join(activation->top, OVERLAY_BIN);
        tool = base_name(current);
        if (same_file(current, overlay_bound_tool(bin, tool)) &&
            !same_file(current, overlay_bound_tool(shim_dir, tool)))
            shim_dir = bin;
        if (!same_file(current, overlay_bound_tool(shim_dir, tool)))
            return;
    } else if (current && is_program(current)) {
        tool = base_name(current);
        shim_dir = ends_with(dir_name(current), OVERLAY_LLVM_BIN) ? shim_dir
                                                                  : path_join(activation->top, OVERLAY_BIN);
    } else if (current && !strchr(current, '/')) {
        return; /* PATH leads it to the shim */
    } else if (current && strchr(current, ' ')) {
        return; /* a command with arguments */
    }
    if (tool && is_program(path_join(shim_dir, tool)))
        env_set(&activation->variables, name, path_join(shim_dir, tool));
}

static void set_llvm(struct activation *activation)
{
    env_set(&activation->variables, "HIP_CLANG_PATH", path_join(activation->top, OVERLAY_LLVM_BIN));
    set_tool(activation, "HIPCXX", OVERLAY_LLVM_BIN, "clang++");
    set_tool(activation, "TRITON_HIP_LLD_PATH", OVERLAY_LLVM_BIN, "ld.lld");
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
        set_tool(activation, "HIPCC", OVERLAY_BIN, "hipcc");
}

/* CMake takes its default archs from rocm_agent_enumerator, which reads this file. */
static void set_target_list(struct activation *activation, const struct settings *settings)
{
    const char *current = env_get(activation->env, "ROCM_TARGET_LST");
    if (settings->mode != MODE_FIX ||
        (current && !equal(base_name(current), TARGET_LIST_NAME) && !settings->archs.count))
        return;
    struct wanted_archs wanted = wanted_archs(settings, activation->env);
    if (!wanted.ids.count || equal(wanted.source, GPU_SOURCE))
        return;
    const char *list = format("%s\n", strings_join(&wanted.ids, "\n"));
    const char *path = cache_file(activation->env, TARGET_LIST_NAME, list, strlen(list));
    if (path)
        env_set(&activation->variables, "ROCM_TARGET_LST", path);
}

/* Builds change folder. */
static void set_absolute(struct activation *activation, const char *name)
{
    const char *value = env_get(activation->env, name);
    if (value && *value != '/')
        env_set(&activation->variables, name, absolute_path(value));
}

static void set_preload(struct activation *activation)
{
    struct strings libraries = {0};
    strings_add(&libraries, installed_path(RTC_PRELOAD));
    for_each_string (library, text_split(env_get(activation->env, "LD_PRELOAD"), ": "))
        if (!equal(base_name(library), base_name(RTC_PRELOAD)))
            strings_add(&libraries, library);
    env_set(&activation->variables, "LD_PRELOAD", strings_join(&libraries, ":"));
}

struct strings activation_variables(const struct strings *env, bool with_rtc)
{
    const struct settings *settings = settings_load(env);
    struct activation activation = {.env = env, .rocm = rocm_find(env)};
    activation.top = overlay_for(&activation.rocm, env);
    set_path(&activation);
    if (activation.rocm.root)
        set_root(&activation);
    if (activation.rocm.llvm_bin)
        set_llvm(&activation);
    set_target_list(&activation, settings);
    env_set(&activation.variables, "CCACHE_COMPILERCHECK", ccache_compiler_check());
    set_absolute(&activation, "HIPSHIM_CONFIG");
    if (!equal(settings->log, "off") && !equal(settings->log, "stderr"))
        set_absolute(&activation, "HIPSHIM_LOG");
    if (with_rtc)
        set_preload(&activation);
    return activation.variables;
}
