#include "wrapper/variable_log.h"

#include "base/environment.h"
#include "base/hashtable.h"
#include "config/settings.h"
#include "engine/log.h"
#include "engine/logged_variables.h"
#include "rules/built_in.h"
#include "toolchain/overlay_variables.h"
#include "wrapper/request.h"

/* The record's name for hipshim itself, as a tool and in place of a rule. */
#define OWN_NAME "hipshim"

/* These carry notes from one hipshim to the next, and mean nothing to any other program. */
#define PRIVATE_PREFIX "_HIPSHIM_"

static const char *reason_for(const char *name)
{
    if (matches_any(name, "CCACHE_* SCCACHE_*"))
        return "The compiler cache must know all that decides the object.";
    if (matches_any(name, "HIPSHIM_*"))
        return "The shims that are called next need this setting.";
    if (matches_any(name, "CCC_OVERRIDE_OPTIONS"))
        return "An attached clang must record the same command line as before it was attached.";
    if (matches_any(name, "ASAN_OPTIONS"))
        return "AddressSanitizer would refuse to start behind the preloaded library.";
    if (equal(name, "TMPDIR"))
        return "Fast mode runs clang's jobs with this.";
    return "This leads the build's calls to the shim.";
}

static struct change *difference(const char *name, const struct strings *before, const struct strings *after)
{
    const char *old = env_lookup(before, name), *new = env_lookup(after, name);
    if (old == new || equal(old, new))
        return NULL;
    struct change *change = alloc(sizeof *change);
    *change = (struct change){.rule = OWN_NAME,
                              .reason = reason_for(name),
                              .action = new ? ACTION_SETENV : ACTION_UNSETENV,
                              .name = name,
                              .old = old,
                              .new = new};
    return change;
}

static bool is_made_by_rule(const struct plan *plan, const struct change *variable)
{
    for (const struct change *change = plan->cmd->changes; change; change = change->next)
        if (plan->makes_changes && equal(change->name, variable->name) &&
            (change->new == variable->new || equal(change->new, variable->new)))
            return true;
    return false;
}

/* Sorts the differences into PLAN. Taking back what a way in has set gives the tool the user's own value, and
 * happens in every call, so that alone is worth no record. */
static void compare(struct plan *plan, const struct strings *env)
{
    struct strings received = env_current(), users = {0};
    for_each_string (name, env_names_that_may_differ(&received, env)) {
        struct change *change = after_prefix(name, PRIVATE_PREFIX) ? NULL : difference(name, &received, env);
        if (!change || (plan->cmd ? is_made_by_rule(plan, change) : variable_is_logged(name, change->new)))
            continue;
        if (!users.items) {
            users = strings_of(received.items);
            env_use_real_rocm(&users);
        }
        if (difference(name, &users, env)) {
            DL_APPEND(plan->variables, change);
        } else {
            change->reason = "It served only to reach the shim.";
            DL_APPEND(plan->restored, change);
        }
    }
}

void plan_list_variables(struct plan *plan)
{
    compare(plan, &plan->env);
}

void log_changed_variables(const char *program, const struct strings *env)
{
    struct plan plan = {0};
    compare(&plan, env);
    if (!plan.variables || shim_is_turned_off(env))
        return;
    const char *const no_arguments[] = {NULL};
    plan.cmd =
        command_read(TOOL_BUILD, OWN_NAME, program, no_arguments, env, settings_load(&built_in_rules, env));
    if (plan.cmd->settings->mode != MODE_OFF)
        log_plan(&plan);
}
