#include "wrapper/call.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "config/settings.h"
#include "rules/built_in.h"
#include "toolchain/chain.h"
#include "toolchain/overlay_variables.h"
#include "wrapper/cache_in_front.h"
#include "wrapper/executor.h"
#include "wrapper/own_tools.h"
#include "wrapper/planning.h"
#include "wrapper/run_loop.h"

#include <stdlib.h>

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

struct command *call_read(const struct tool_request *request, const char *const *argv)
{
    struct call call = prepare(request, argv);
    return call_command(&call);
}

struct plan *call_plan(const struct tool_request *request, const char *const *argv, const char *failure)
{
    struct call call = prepare(request, argv);
    call.is_explained = true;
    return plan_try(&call, failure);
}

/* A host compiler can be a script that runs hipcc, whose rules the shim further up knew nothing of. */
static bool is_handled_above(const struct call *call)
{
    return chain_has_acted(&call->env) ||
           (chain_has(&call->env, MARK_ACTED_ON_HOST_COMMAND) && !command_concerns_hip(call_command(call)));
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
        executor.exec(plan_unchanged(&call, MARK_PASSED));

    void *before_reading = alloc_mark();
    if (setjmp(catcher.resume) == 0) {
        fail_into(&catcher);
        run_loop(&call);
    }
    if (catcher.status != EXIT_NO_MEMORY)
        fail(catcher.status, "%s", catcher.message);
    alloc_release(before_reading);
    say("warning: out of memory; the command goes on unchanged");
    call = prepare(request, argv);
    executor.exec(plan_unchanged(&call, MARK_ACTED));
}
