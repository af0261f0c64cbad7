#include "run/call.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "config/settings.h"
#include "engine/engine.h"
#include "engine/log.h"
#include "rules/built_in.h"
#include "run/delivery.h"
#include "run/launcher.h"
#include "toolchain/chain.h"
#include "toolchain/overlay_variables.h"

#include <errno.h>
#include <unistd.h>

struct call {
    enum tool tool;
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
    struct call call = {.tool = tool_named(request->name), .env = env_current()};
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

struct command *call_read(const struct tool_request *request, const char *const *argv)
{
    struct call call = prepare(request, argv);
    return command_read(call.tool, request->name, call.resolution.real, argv, &call.env,
                        settings_load(&built_in_rules, &call.env));
}

void exec_or_fail(const struct strings *argv, const struct strings *env)
{
    environ = (char **)env->items;
    execvp(argv->items[0], (char *const *)argv->items);
    fail(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN, "cannot run %s: %s", argv->items[0],
         strerror(errno));
}

/* The tool gets its own path for argv[0], since compilers and lld find their parts by it. */
__attribute__((noreturn)) static void exec_tool(struct strings launcher, const char *real,
                                                const char *const *argv, struct strings *env, bool acted)
{
    size_t count = 0;
    while (argv[count])
        count++;
    strings_add(&launcher, real);
    launcher.items =
        alloc_reserve(launcher.items, &launcher.capacity, launcher.count + count + 1, sizeof *argv);
    memcpy(launcher.items + launcher.count, argv, (count + 1) * sizeof *argv);
    chain_extend(env, real, acted);
    exec_or_fail(&launcher, env);
}

__attribute__((noreturn)) static void rewrite_and_exec(struct call *call, const char *name,
                                                       const char *const *argv)
{
    const struct settings *settings = settings_load(&built_in_rules, &call->env);
    struct command *cmd = command_read(call->tool, name, call->resolution.real, argv, &call->env, settings);
    engine_rewrite(cmd);
    for_each_string (warning, cmd->warnings)
        say("warning: %s", warning);
    if (cmd->changes)
        log_command(cmd);
    if (cmd->changes && settings->mode == MODE_STRICT)
        fail(EXIT_STRICT, "%s", engine_refusal(cmd));

    bool acted = cmd->changes || cmd->warnings.count;
    if (!cmd->changes || settings->mode == MODE_AUDIT)
        exec_tool(launcher_for(cmd, call->resolution.masquerade, &call->env), call->resolution.real, argv,
                  &call->env, acted);
    struct strings rewritten = strings_of(NULL);
    delivery_add_arguments(cmd, &rewritten);
    exec_tool(launcher_for(cmd, call->resolution.masquerade, &cmd->env), cmd->real, rewritten.items,
              &cmd->env, acted);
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
        exec_tool((struct strings){0}, call.resolution.real, argv, &call.env, false);

    void *before_reading = alloc_mark();
    if (setjmp(catcher.resume) == 0) {
        fail_into(&catcher);
        rewrite_and_exec(&call, request->name, argv);
    }
    if (catcher.status != EXIT_NO_MEMORY)
        fail(catcher.status, "%s", catcher.message);
    alloc_release(before_reading);
    say("warning: out of memory; the command goes on unchanged");
    call = prepare(request, argv);
    exec_tool((struct strings){0}, call.resolution.real, argv, &call.env, true);
}
