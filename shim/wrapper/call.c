#include "wrapper/call.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "config/settings.h"
#include "engine/delivery.h"
#include "engine/guard/guard.h"
#include "engine/log.h"
#include "engine/probe_rules.h"
#include "rules/built_in.h"
#include "store/cache_trim.h"
#include "toolchain/chain.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/quoting.h"
#include "wrapper/build_check.h"
#include "wrapper/cache_in_front.h"
#include "wrapper/fast/fast.h"
#include "wrapper/launcher.h"
#include "wrapper/own_tools.h"
#include "wrapper/retry.h"
#include "wrapper/variable_log.h"

#include <stdlib.h>

struct call {
    enum tool tool;
    const char *name;
    const char *const *argv;
    struct resolution resolution;
    struct strings env;
    struct own_hipcc own; /* all NULL unless hipshim supplies the tool, and then the real tool is its clang */
    bool is_explained;    /* nothing runs, so our own stdout and stderr say nothing about the caller */
};

struct tool_request tool_request_for(const char *typed)
{
    bool is_path = strchr(typed, '/');
    return (struct tool_request){
        .name = base_name(typed), .path = is_path ? typed : NULL, .from_path_list = !is_path};
}

bool shim_is_turned_off(const struct strings *env)
{
    struct strings words = text_split(env_get(env, "HIPSHIM_MODE"), LIST_SEPARATORS);
    return words.count == 1 && strcasecmp(words.items[0], mode_names[MODE_OFF]) == 0;
}

/* With the shim turned off there is still no other hipcc, so only disabling the rule takes ours away. */
static void supply_tool(struct call *call, const struct tool_request *request)
{
    const char *root = request->supplied_root ? request->supplied_root : own_tools_root(request, &call->env);
    if (!root)
        return;
    const struct settings *settings =
        shim_is_turned_off(&call->env) ? NULL : settings_load(&built_in_rules, &call->env);
    if (settings && !rule_is_on(settings, registry_find(&settings->registry, OWN_HIPCC_RULE)))
        fail(EXIT_NOT_FOUND, "%s has no %s, and the rule " OWN_HIPCC_RULE " is disabled", root, call->name);
    env_use_real_rocm(&call->env);
    call->own = own_hipcc_of(root, call->argv, &call->env);
    if (!call->own.clang)
        fail(EXIT_NOT_FOUND, "%s has neither a %s nor a clang", root, call->name);
    call->resolution.real = call->own.clang;
}

static struct call prepare(const struct tool_request *request, const char *const *argv)
{
    struct call call = {
        .tool = tool_named(request->name), .name = request->name, .argv = argv, .env = env_current()};
    if (chain_depth(&call.env) >= CHAIN_DEPTH_LIMIT)
        fail(EXIT_NOT_FOUND, "%s: wrappers have called each other %d times over", request->name,
             CHAIN_DEPTH_LIMIT);
    if (!request->supplied_root)
        call.resolution = resolve_tool(request, &call.env);
    if (!call.resolution.real)
        supply_tool(&call, request);
    if (!call.resolution.real)
        fail(EXIT_NOT_FOUND, "cannot find the real %s; looked in %s", request->name,
             strings_join(&call.resolution.looked, ", "));
    if (call.tool & (TOOL_HIP_COMPILERS | TOOL_HIPCONFIG))
        env_use_real_rocm(&call.env);
    if (request->path && asks_for_root(call.tool, argv))
        env_use_overlay(&call.env, dir_name(request->path), call.resolution.real, argv);
    return call;
}

static struct command *read_command(const struct call *call)
{
    struct command *cmd = command_read(call->tool, call->name, call->resolution.real, call->argv, &call->env,
                                       settings_load(&built_in_rules, &call->env));
    return command_with_tools_quoting(cmd, call->argv);
}

struct command *call_read(const struct tool_request *request, const char *const *argv)
{
    struct call call = prepare(request, argv);
    return read_command(&call);
}

/* Turns the arguments in ARGV from FIRST on into clang's, if hipshim is the hipcc. Returns the tool that ran,
 * for the chain: a shim in front of clang must still find clang. */
static const char *translate_if_own(const struct call *call, struct strings *argv, size_t first,
                                    const struct strings *env)
{
    if (!call->own.clang)
        return argv->items[first - 1];
    struct strings arguments = own_hipcc_translate(&call->own, argv->items + first, env).arguments;
    while (argv->count > first)
        strings_remove(argv, argv->count - 1);
    strings_append(argv, arguments.items);
    return path_join(call->own.hip_root, "bin/hipcc");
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
    struct command *cmd = read_command(call);
    cmd->failure = failure;
    cmd->cache = call->resolution.masquerade;
    cmd->gets_no_retry = chain_has(&call->env, MARK_MAY_RETRY);
    return cmd;
}

/* Adds the launcher, the arguments and the environment with which PLAN is run. */
static struct plan *completed(const struct call *call, struct plan *plan)
{
    struct command *cmd = plan->cmd;
    if (plan->try_number && !retry_is_possible(cmd))
        plan->try_number = 0;
    if (plan->refusal)
        return plan;

    /* The tool gets its own path for argv[0], since compilers and lld find their parts by it. */
    const char *real = plan->makes_changes ? cmd->real : call->resolution.real;
    plan->env = strings_of(plan->makes_changes ? cmd->env.items : call->env.items);
    plan->launcher = launcher_for(cmd, call->resolution.masquerade, &plan->env);
    plan->argv = strings_of(plan->launcher.items);
    strings_add(&plan->argv, real);
    if (plan->makes_changes)
        delivery_add_arguments(plan);
    else
        strings_append(&plan->argv, call->argv);
    real = translate_if_own(call, &plan->argv, plan->launcher.count + 1, &plan->env);
    chain_extend(&plan->env, real, mark_for(plan));
    plan_list_variables(plan);
    return plan;
}

static struct plan *plan_try(const void *context, const char *failure)
{
    const struct call *call = context;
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

/* It may be a real compile whose messages are hidden. So if it works as it is, it still gets its changes. */
static void end_if_probe_fails_bare(const struct call *call, const struct plan *cured)
{
    struct command *cmd = command_for_try(call, NULL);
    probe_withhold_rules(cmd, cured->probe);
    struct plan *bare = plan_make(cmd, guard_cures);
    cmd->rule = cured->cmd->changes->rule;
    command_warn(cmd, "the call is a probe, and failed without this cure; it keeps that answer");
    retry_end_if_it_fails(completed(call, bare));
}

struct plan *call_plan(const struct tool_request *request, const char *const *argv, const char *failure)
{
    struct call call = prepare(request, argv);
    call.is_explained = true;
    return plan_try(&call, failure);
}

__attribute__((noreturn)) static void exec_unchanged(struct call *call, enum chain_mark mark)
{
    struct strings argv = strings_of((const char *[]){call->resolution.real, NULL});
    strings_append(&argv, call->argv);
    chain_extend(&call->env, translate_if_own(call, &argv, 1, &call->env), mark);
    if (call->own.clang)
        own_hipcc_show(&argv, &call->env);
    exec_or_fail(&argv, &call->env);
}

__attribute__((noreturn)) static void plan_and_run(const struct call *call)
{
    struct plan *plan = plan_try(call, NULL);
    if (plan->probe.kind == PROBE_ALONE && plan->makes_changes)
        end_if_probe_fails_bare(call, plan);
    command_print_warnings(plan->cmd, NULL);
    if (plan_is_worth_logging(plan))
        log_plan(plan);
    if (plan->refusal)
        fail(EXIT_STRICT, "%s", plan->refusal);
    fail_into(NULL);
    if (call->own.clang)
        own_hipcc_show(&plan->argv, &call->env);
    build_check_note(plan);
    cache_trim_if_grown(&call->env, plan->cmd->settings->cache_size);
    if (plan->try_number)
        retry_run(plan, plan_try, call);
    struct process_result result;
    if (fast_run(plan, &result))
        exit(runner_show_output(&result) ? EXIT_SUCCESS : EXIT_FAILURE);
    exec_or_fail(&plan->argv, &plan->env);
}

/* A host compiler can be a script that runs hipcc, whose rules the shim further up knew nothing of. */
static bool is_handled_above(const struct call *call)
{
    return chain_has_acted(&call->env) ||
           (chain_has(&call->env, MARK_ACTED_ON_HOST_COMMAND) && !command_concerns_hip(read_command(call)));
}

void call_run(const struct tool_request *request, const char *const *argv)
{
    static struct catcher catcher;
    static struct call call;
    answer_cache_in_front(request, argv);
    call = prepare(request, argv);
    if (call.own.clang)
        own_tools_answer(call.tool, &call.own, argv, &call.env);
    /* Turning the shim off works even when its config is broken. */
    if ((shim_is_turned_off(&call.env) && !call.resolution.masquerade) || is_handled_above(&call))
        exec_unchanged(&call, MARK_PASSED);

    void *before_reading = alloc_mark();
    if (setjmp(catcher.resume) == 0) {
        fail_into(&catcher);
        plan_and_run(&call);
    }
    if (catcher.status != EXIT_NO_MEMORY)
        fail(catcher.status, "%s", catcher.message);
    alloc_release(before_reading);
    say("warning: out of memory; the command goes on unchanged");
    call = prepare(request, argv);
    exec_unchanged(&call, MARK_ACTED);
}
