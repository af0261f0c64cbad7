#include "wrapper/fast/whole_command.h"

#include "base/environment.h"
#include "base/files.h"
#include "config/settings.h"
#include "rules/built_in.h"
#include "store/install.h"

/* The tool's name and the launcher, one word a line. */
#define CALL_VARIABLE "_HIPSHIM_CALL"

/* The passes need the user's own values of these. ccache sets the second for what it runs. */
#define REPLACED_VARIABLES "CCACHE_PREFIX CCACHE_DISABLE"
#define SAVED_PREFIX "_HIPSHIM_"

struct strings whole_command_environment(const struct plan *plan)
{
    const char *hipshim = installed_path(TOOL_PROGRAM);
    /* ccache splits its prefix at blanks. */
    if (plan->launcher.count != 1 || !equal(base_name(plan->launcher.items[0]), "ccache") ||
        plan->cmd->outline.stage != STAGE_COMPILE || !is_program(hipshim) || strpbrk(hipshim, " \t\r\n"))
        return (struct strings){0};
    struct strings env = strings_of(plan->env.items);
    for_each_string (name, text_split(REPLACED_VARIABLES, " "))
        env_set(&env, format(SAVED_PREFIX "%s", name), env_lookup(&env, name));
    env_set(&env, "CCACHE_PREFIX", hipshim);
    bool is_hipcc = plan->cmd->tool == TOOL_HIPCC && !plan->inner_command.count;
    env_set(&env, CALL_VARIABLE, format("%s\n%s", is_hipcc ? "hipcc" : "clang++", plan->launcher.items[0]));
    return env;
}

bool whole_command_is_miss(const char *const *arguments, const struct strings *env)
{
    return *arguments && strchr(*arguments, '/') && text_split(env_get(env, CALL_VARIABLE), "\n").count == 2;
}

struct plan *whole_command_plan(const char *const *command, const struct strings *env)
{
    struct strings call = text_split(env_get(env, CALL_VARIABLE), "\n");
    struct plan *plan = alloc(sizeof *plan);
    plan->env = strings_of(env->items);
    env_set(&plan->env, CALL_VARIABLE, NULL);
    for_each_string (name, text_split(REPLACED_VARIABLES, " ")) {
        const char *saved = format(SAVED_PREFIX "%s", name);
        env_set(&plan->env, name, env_lookup(env, saved));
        env_set(&plan->env, saved, NULL);
    }
    plan->cmd = command_read(tool_named(call.items[0]), call.items[0], *command, command + 1, &plan->env,
                             settings_load(&built_in_rules, &plan->env));
    plan->launcher = strings_of(call.items + 1);
    plan->argv = strings_of(plan->launcher.items);
    strings_append(&plan->argv, command);
    return plan;
}
