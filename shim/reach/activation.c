#include "reach/activation.h"

#include "base/environment.h"
#include "base/files.h"
#include "config/settings.h"
#include "reach/overlay.h"
#include "reach/overlay_activation.h"
#include "reach/preload/protocol.h"
#include "reach/preloading.h"
#include "reach/setup_step.h"
#include "rules/built_in.h"
#include "rules/setup/setup.h"
#include "store/overlay_layout.h"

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

/* Clients search PATH for a file named hipcc. If ROCm has none, only an overlay can show them hipshim's. */
static void supply_missing_hipcc(struct strings *env, bool for_other_users)
{
    if (env_which(env, "hipcc"))
        return;
    struct rocm rocm = rocm_find(env);
    if (!rocm.root || !rocm.clang || rocm.hipcc)
        return;
    const char *top = for_other_users ? overlay_for_all_users(&rocm, env) : overlay_for(&rocm, env);
    struct strings dirs = env_path(env);
    strings_add(&dirs, path_join(top, OVERLAY_BIN));
    env_set(env, "PATH", strings_join(&dirs, ":"));
    env_set(env, OWN_HIPCC_VARIABLE, path_join(rocm.root, "bin"));
}

static void intercept_calls(struct strings *env, unsigned flags)
{
    const char *const no_arguments[] = {NULL};
    struct command *cmd = setup_step(ACTIVATION, ACTIVATION, no_arguments, env, flags & ACTIVATE_LOGGED);
    if (cmd)
        *env = cmd->env;
    if (settings_load(&built_in_rules, env)->mode == MODE_FIX)
        supply_missing_hipcc(env, flags & ACTIVATE_FOR_OTHER_USERS);
    preload_exec_library(env, flags & ACTIVATE_FOR_OTHER_USERS);
}

struct strings activation_variables(const struct strings *env, unsigned flags)
{
    const struct settings *settings = settings_load(&built_in_rules, env);
    struct strings activated = strings_of(env->items), variables = {0};
    if (flags & ACTIVATE_OVERLAY)
        variables = overlay_variables(env, flags & ACTIVATE_FOR_OTHER_USERS);
    else
        intercept_calls(&activated, flags);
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

struct strings activated_environment(const struct strings *env, unsigned flags)
{
    struct strings activated = strings_of(env->items);
    set_all(&activated, activation_variables(env, flags));
    return activated;
}
