#include "run/call.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "config/settings.h"
#include "engine/log.h"
#include "rules/built_in.h"
#include "run/delivery.h"
#include "run/launcher.h"
#include "run/retry.h"
#include "toolchain/chain.h"
#include "toolchain/overlay_variables.h"

struct call {
    enum tool tool;
    const char *name;
    const char *const *argv;
    struct resolution resolution;
    struct strings env;
};

struct tool_request tool_request_for(const char *typed)
{
    bool is_path = strchr(typed, '/');
    return (struct tool_request){
        .name = base_name(typed), .path = is_path ? typed : NULL, .from_path_list = !is_path};
}

static struct call prepare(const struct tool_request *request, const char *const *argv)
{
    struct call call = {
        .tool = tool_named(request->name), .name = request->name, .argv = argv, .env = env_current()};
    if (chain_depth(&call.env) >= CHAIN_DEPTH_LIMIT)
        fail(EXIT_NOT_FOUND, "%s: wrappers have called each other %d times over", request->name,
             CHAIN_DEPTH_LIMIT);
    call.resolution = resolve_tool(request, &call.env);
    if (!call.resolution.real)
        fail(EXIT_NOT_FOUND, "cannot find the real %s; looked in %s", request->name,
             strings_join(&call.resolution.looked, ", "));
    if (call.tool & (TOOL_HIP_COMPILERS | TOOL_HIPCONFIG))
        overlay_step_out(&call.env);
    if (request->path && asks_for_root(call.tool, argv))
        overlay_step_in(&call.env, dir_name(request->path), call.resolution.real, argv);
    return call;
}

static struct command *read_command(const struct call *call)
{
    return command_read(call->tool, call->name, call->resolution.real, call->argv, &call->env,
                        settings_load(&built_in_rules, &call->env));
}

struct command *call_read(const struct tool_request *request, const char *const *argv)
{
    struct call call = prepare(request, argv);
    return read_command(&call);
}

static struct plan *plan_try(const void *context, const char *failure)
{
    const struct call *call = context;
    struct command *cmd = read_command(call);
    cmd->failure = failure;
    struct plan *plan = plan_make(cmd);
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
    chain_extend(&plan->env, real, plan_is_worth_logging(plan) || cmd->warnings || plan->try_number);
    return plan;
}

struct plan *call_plan(const struct tool_request *request, const char *const *argv, const char *failure)
{
    struct call call = prepare(request, argv);
    return plan_try(&call, failure);
}

__attribute__((noreturn)) static void exec_unchanged(struct call *call, bool acted)
{
    struct strings argv = strings_of((const char *[]){call->resolution.real, NULL});
    strings_append(&argv, call->argv);
    chain_extend(&call->env, call->resolution.real, acted);
    exec_or_fail(&argv, &call->env);
}

__attribute__((noreturn)) static void plan_and_run(const struct call *call)
{
    struct plan *plan = plan_try(call, NULL);
    command_print_warnings(plan->cmd, NULL);
    if (plan_is_worth_logging(plan))
        log_plan(plan);
    if (plan->refusal)
        fail(EXIT_STRICT, "%s", plan->refusal);
    fail_into(NULL);
    if (plan->try_number)
        retry_run(plan, plan_try, call);
    exec_or_fail(&plan->argv, &plan->env);
}

static bool is_turned_off(const struct strings *env)
{
    struct strings words = text_split(env_get(env, "HIPSHIM_MODE"), LIST_SEPARATORS);
    return words.count == 1 && strcasecmp(words.items[0], mode_names[MODE_OFF]) == 0;
}

void call_run(const struct tool_request *request, const char *const *argv)
{
    static struct catcher catcher;
    static struct call call;
    call = prepare(request, argv);
    /* Turning the shim off works even when its config is broken. */
    if (chain_has_acted(&call.env) || (is_turned_off(&call.env) && !call.resolution.masquerade))
        exec_unchanged(&call, false);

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
    exec_unchanged(&call, true);
}
