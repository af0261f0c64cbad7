#include "wrapper/planning.h"

#include "base/builtin.h"
#include "base/environment.h"
#include "config/settings.h"
#include "engine/delivery.h"
#include "engine/guard/guard.h"
#include "engine/probe_rules.h"
#include "rules/built_in.h"
#include "toolchain/quoting.h"
#include "wrapper/launcher.h"
#include "wrapper/rerun.h"
#include "wrapper/variable_log.h"

struct command *call_command(const struct call *call)
{
    struct command *cmd = command_read(tool_named(call->name), call->name, call->real, call->argv, &call->env,
                                       settings_load(&built_in_rules, &call->env));
    return command_with_tools_quoting(cmd, call->argv);
}

static struct probe probe_of(const struct call *call, const struct command *cmd)
{
    struct probe probe = command_probe(cmd);
    if (!probe.kind && !call->is_explained &&
        (chain_has(&call->env, MARK_PROBE) || caller_discards_output(cmd)))
        probe.kind = PROBE_ALONE;
    return probe;
}

static enum chain_mark mark_for(const struct plan *plan)
{
    bool is_for_hip = command_concerns_hip(plan->cmd);
    if (plan_is_worth_logging(plan) || plan->cmd->warnings)
        return is_for_hip ? MARK_ACTED : MARK_ACTED_ON_HOST_COMMAND;
    if (plan->probe.kind == PROBE_ALONE)
        return MARK_PROBE;
    return plan->try_number && is_for_hip ? MARK_MAY_RETRY : MARK_PASSED;
}

static struct command *command_for_try(const struct call *call, const char *failure)
{
    struct command *cmd = call_command(call);
    cmd->failure = failure;
    cmd->cache = call->masquerade;
    cmd->gets_no_retry = chain_has(&call->env, MARK_MAY_RETRY);
    return cmd;
}

/* A launcher can only start a file, so it takes the place of a driver that has none. */
static void add_launcher(struct plan *plan)
{
    const struct builtin *builtin = builtin_at(plan->argv.items[0]);
    struct strings launched = plan->argv;
    if (builtin && builtin->inner_command)
        launched = plan->inner_command = builtin->inner_command(plan->argv.items, &plan->env);
    if (plan->launcher.count && launched.count) {
        plan->argv = strings_of(plan->launcher.items);
        strings_append(&plan->argv, launched.items);
    } else {
        plan->launcher = (struct strings){0};
    }
}

/* Adds the launcher, the arguments and the environment with which PLAN is run. */
static struct plan *completed(const struct call *call, struct plan *plan)
{
    struct command *cmd = plan->cmd;
    if (plan->try_number && !rerun_is_possible(cmd))
        plan->try_number = 0;
    if (plan->refusal)
        return plan;

    /* The tool gets its own path for argv[0], since compilers and lld find their parts by it. */
    const char *real = plan->makes_changes ? cmd->real : call->real;
    plan->env = strings_of(plan->makes_changes ? cmd->env.items : call->env.items);
    plan->launcher = launcher_for(cmd, call->masquerade, &plan->env);
    strings_add(&plan->argv, real);
    if (plan->makes_changes)
        delivery_add_arguments(plan);
    else
        strings_append(&plan->argv, call->argv);
    add_launcher(plan);
    chain_extend(&plan->env, real, mark_for(plan));
    plan_list_variables(plan);
    return plan;
}

struct plan *plan_try(const struct call *call, const char *failure)
{
    struct plan *plan = plan_make(command_for_try(call, failure), guard_cures);
    struct command *cmd = plan->cmd;
    bool may_be_cured = cmd->changes || cmd->retries.count;
    struct probe probe = may_be_cured || command_concerns_hip(cmd) ? probe_of(call, cmd) : (struct probe){0};
    if (may_be_cured && (probe.kind == PROBE_AFTER_CHECK || (probe.kind == PROBE_ALONE && !cmd->changes))) {
        cmd = command_for_try(call, failure);
        probe_withhold_rules(cmd, probe);
        plan = plan_make(cmd, guard_cures);
    }
    plan->probe = probe;
    if (probe.kind == PROBE_COMPILER_CHECK && plan->makes_changes && !call->is_explained)
        probe_remember_cures(cmd, probe);
    return completed(call, plan);
}

struct plan *plan_bare_probe(const struct call *call, const struct plan *cured)
{
    if (cured->probe.kind != PROBE_ALONE || !cured->makes_changes)
        return NULL;
    struct command *cmd = command_for_try(call, NULL);
    probe_withhold_rules(cmd, cured->probe);
    struct plan *bare = plan_make(cmd, guard_cures);
    cmd->rule = cured->cmd->changes->rule;
    command_warn(cmd, "the call is a probe, and failed without this cure; it keeps that answer");
    return completed(call, bare);
}

struct plan *plan_unchanged(const struct call *call, enum chain_mark mark)
{
    struct plan *plan = alloc(sizeof *plan);
    strings_add(&plan->argv, call->real);
    strings_append(&plan->argv, call->argv);
    plan->env = strings_of(call->env.items);
    chain_extend(&plan->env, call->real, mark);
    return plan;
}
