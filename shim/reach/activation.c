#include "reach/activation.h"

#include "base/digest.h"
#include "base/environment.h"
#include "base/message.h"
#include "config/wanted_archs.h"
#include "reach/overlay.h"
#include "rules/built_in.h"
#include "run/launcher.h"
#include "store/cache.h"
#include "store/install.h"
#include "store/overlay_layout.h"
#include "toolchain/overlay_variables.h"

#include <unistd.h>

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

/* The shim of this overlay that stands for the tool or the other overlay's shim at PATH, or NULL. */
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

/* Leads a variable that names a tool of this ROCm, perhaps with arguments, to its shim. Any other tool is
 * the user's choice. False if the variable names no tool at all. */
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

static const char *target_list(const struct settings *settings, const struct strings *env)
{
    if (settings->mode != MODE_FIX)
        return NULL;
    struct wanted_archs wanted = wanted_archs(settings, env);
    if (!wanted.ids.count || equal(wanted.source, GPU_SOURCE))
        return NULL;
    const char *list = format("%s\n", strings_join(&wanted.ids, "\n"));
    return cache_file(env, TARGET_LIST_NAME, list, strlen(list));
}

/* CMake takes its default archs from rocm_agent_enumerator, which reads this file. */
static void set_target_list(struct activation *activation, const struct settings *settings)
{
    const char *current = env_get(activation->env, "ROCM_TARGET_LST");
    bool is_ours = current && equal(base_name(current), TARGET_LIST_NAME);
    if (current && !is_ours && !settings->archs.count)
        return;
    const char *path = target_list(settings, activation->env);
    if (path || is_ours)
        env_set(&activation->variables, "ROCM_TARGET_LST", path ? path : "");
}

/* Builds change folder. */
static void set_absolute(struct activation *activation, const char *name)
{
    const char *value = env_get(activation->env, name);
    if (value && *value != '/')
        env_set(&activation->variables, name, absolute_path(value));
}

/* LD_PRELOAD has no quoting, and the loader expands $ in it, so such a path needs a plain one beside it. */
static const char *preloadable(const struct activation *activation, const char *library)
{
    static const char special[] = " :$";
    if (!strpbrk(library, special))
        return library;
    const char *links = cache_dir(activation->env, "preload"), *dir = dir_name(library);
    const char *link = links && !strpbrk(links, special) ? path_join(links, digest(dir, strlen(dir))) : NULL;
    return link && (symlink(dir, link) == 0 || same_file(link, dir)) ? path_join(link, base_name(library))
                                                                     : NULL;
}

/* LD_LIBRARY_PATH takes blanks, but scripts overwrite it, so it is the second choice. */
static const char *by_library_path(struct activation *activation, const char *library)
{
    const char *dir = dir_name(library), *path = env_get(activation->env, "LD_LIBRARY_PATH");
    if (strpbrk(dir, ":;$"))
        fail(EXIT_USAGE, "%s cannot be preloaded from such a path; set XDG_CACHE_HOME to a plainer one",
             library);
    struct strings dirs = text_split(path, ":");
    if (!strings_has(&dirs, dir))
        env_set(&activation->variables, "LD_LIBRARY_PATH", path ? format("%s:%s", path, dir) : dir);
    return base_name(library);
}

/* Before the other preloads, except a sanitizer's runtime, which insists on being first. */
static void set_preload(struct activation *activation)
{
    const char *library = installed_path(RTC_PRELOAD), *plain = preloadable(activation, library);
    struct strings first = {0}, rest = {0};
    for_each_string (other, text_split(env_get(activation->env, "LD_PRELOAD"), ": "))
        if (!equal(base_name(other), base_name(library)))
            strings_add(matches_any(base_name(other), "lib*san.so* libclang_rt.*") ? &first : &rest, other);
    strings_add(&first, plain ? plain : by_library_path(activation, library));
    for_each_string (other, rest)
        strings_add(&first, other);
    env_set(&activation->variables, "LD_PRELOAD", strings_join(&first, ":"));
}

struct strings activation_variables(const struct strings *env, bool with_rtc)
{
    const struct settings *settings = settings_load(&built_in_rules, env);
    struct activation activation = {.env = env, .rocm = rocm_find(env)};
    activation.top = overlay_for(&activation.rocm, env);
    set_path(&activation);
    if (activation.rocm.root)
        set_root(&activation);
    if (activation.rocm.llvm_bin)
        set_llvm(&activation);
    set_target_list(&activation, settings);
    env_set(&activation.variables, "CCACHE_COMPILERCHECK", ccache_compiler_check(env));
    set_absolute(&activation, "HIPSHIM_CONFIG");
    if (!equal(settings->log, "off") && !equal(settings->log, "stderr"))
        set_absolute(&activation, "HIPSHIM_LOG");
    if (with_rtc)
        set_preload(&activation);
    return activation.variables;
}
