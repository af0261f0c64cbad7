#include "tool/activation/activation.h"

#include "base/environment.h"
#include "base/files.h"
#include "config/settings.h"
#include "preload/protocol.h"
#include "rules/built_in.h"
#include "rules/setup/setup.h"
#include "store/overlay_layout.h"
#include "tool/activation/cuda_activation.h"
#include "tool/activation/overlay_activation.h"
#include "tool/activation/preloading.h"
#include "tool/toolkit/toolkit.h"
#include "wrapper/entry/setup_step.h"

static void set_all(struct strings *env, struct strings variables)
{
    for_each_string (entry, variables)
        env_set(env, text_copy(entry, strcspn(entry, "=")), strchr(entry, '=') + 1);
}

/* A relative path would stop working when the build changes folder. */
static void make_absolute(struct strings *env, const char *name)
{
    const char *value = env_get(env, name);
    if (value && *value != '/')
        env_set(env, name, absolute_path(value));
}

/* Where hipshim's own hipcc is on PATH, it also answers a call of the missing ROOT/bin/hipcc. */
static void announce_own_hipcc(struct strings *env)
{
    const char *hipcc = env_which(env, "hipcc");
    if (!hipcc || !ends_with(hipcc, "/" OVERLAY_OWN_HIPCC_BIN "/hipcc"))
        return;
    const char *root = overlay_counterpart(dir_name(dir_name(hipcc)));
    if (root)
        env_set(env, OWN_HIPCC_VARIABLE, path_join(root, "bin"));
}

static void intercept_calls(struct strings *env, unsigned flags)
{
    const char *const arguments[] = {flags & ACTIVATE_FOR_OTHER_USERS ? FOR_OTHER_USERS : NULL, NULL};
    struct command *cmd = setup_step(ACTIVATION, ACTIVATION, arguments, env, flags & ACTIVATE_LOGGED);
    if (cmd)
        *env = cmd->env;
    announce_own_hipcc(env);
    preload_exec_library(env, flags & ACTIVATE_FOR_OTHER_USERS);
}

static void assume_gpu(struct strings *env, unsigned flags)
{
    struct command *cmd =
        setup_step(ASSUME_GPU, ACTIVATION, (const char *[]){NULL}, env, flags & ACTIVATE_LOGGED);
    if (!cmd)
        return;
    command_print_warnings(cmd, NULL);
    *env = cmd->env;
}

static struct strings shim_variables(const struct strings *env, unsigned flags)
{
    const struct settings *settings = settings_load(&built_in_rules, env);
    struct strings activated = strings_of(env->items), variables = {0};
    if (flags & ACTIVATE_OVERLAY)
        variables = overlay_variables(env, flags & ACTIVATE_FOR_OTHER_USERS);
    else
        intercept_calls(&activated, flags);
    if (flags & ACTIVATE_ASSUME_GPU)
        assume_gpu(&activated, flags);
    make_absolute(&activated, "HIPSHIM_CONFIG");
    if (!equal(settings->log, "off") && !equal(settings->log, "stderr"))
        make_absolute(&activated, "HIPSHIM_LOG");
    if (flags & ACTIVATE_RTC)
        preload_rtc_library(&activated, flags & ACTIVATE_FOR_OTHER_USERS);
    if (flags & ACTIVATE_FAST)
        env_set(&variables, "HIPSHIM_FAST", "on");
    /* The preload is listed even if it is active already, because the output may be saved for later. */
    bool preloads = !(flags & ACTIVATE_OVERLAY) || flags & ACTIVATE_RTC;
    for_each_string (entry, activated)
        if (!strings_has(env, entry) || (preloads && after_prefix(entry, "LD_PRELOAD=")))
            strings_add(&variables, entry);
    return variables;
}

struct strings activation_variables(const struct strings *env, unsigned flags)
{
    struct strings variables = {0}, with_toolkit = strings_of(env->items);
    if (flags & ACTIVATE_CUDA)
        variables = cuda_variables(env, toolkit_for(env, flags & ACTIVATE_FOR_OTHER_USERS));
    set_all(&with_toolkit, variables);
    set_all(&variables, shim_variables(&with_toolkit, flags));
    return variables;
}

struct strings activated_environment(const struct strings *env, unsigned flags)
{
    struct strings activated = strings_of(env->items);
    set_all(&activated, activation_variables(env, flags));
    return activated;
}
