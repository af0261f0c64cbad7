/* A cache in front takes the shim's file for the compiler, and a direct hit calls no compiler at all. But the
 * cache runs the preprocessor before it stores a result. So the shim adds its fingerprint to that output, and
 * names a header there that rules out direct hits. Where ccache does not preprocess, nothing may be stored.
 *
 * This goes for every mode, since what is cached while the shim is off would be served when it is on. */
#include "wrapper/cache_in_front.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "inspect/probes.h"
#include "store/attached.h"
#include "store/install.h"
#include "toolchain/calling_cache.h"
#include "toolchain/compiler_cache.h"
#include "toolchain/fingerprint.h"
#include "wrapper/call.h"
#include "wrapper/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define MISSING_HEADER "/nonexistent/hipshim/no_direct_hits.h"
#define NEVER_PREPROCESSED "*.i *.ii *.mi *.mii *.cui *.hipi *.s *.ll *.bc"

struct cached_call {
    const struct request *request;
    struct command *cmd; /* read without settings */
    struct calling_cache cache;
    const char *ccache_config;
};

static bool is_answering;

/* ccache tells its children that it is there. sccache does not, but is told the fingerprint only with -E. */
static bool may_come_from_cache(const char *const *argv, const struct strings *env)
{
    while (*argv && !equal(*argv, "-E"))
        argv++;
    return *argv || env_get(env, CCACHE_CHILD_VARIABLE);
}

/* KEY=VALUE before the compiler's name outranks what ccache prints. */
static const char *setting_of(const struct cached_call *call, const char *key)
{
    const char *value = ccache_setting(call->ccache_config, key);
    for_each_string (word, call->cache.arguments)
        if (after_prefix(word, format("%s=", key)))
            value = strchr(word, '=') + 1;
    return value;
}

/* A shim that is off works with a broken config, and then gives an answer that matches no other. */
static const char *fingerprint_of(const struct cached_call *call)
{
    static struct catcher catcher;
    if (setjmp(catcher.resume) != 0)
        return format("unknown %lld %d", (long long)time(NULL), (int)getpid());
    fail_into(&catcher);
    const char *fingerprint = fingerprint_digest(call_read(call->request));
    fail_into(NULL);
    return fingerprint;
}

/* A header that uses the time serves unless the cache may ignore it. One that is missing always does, but
 * some releases of ccache then cache nothing. */
static const char *header_against_direct_hits(const struct cached_call *call)
{
    const char *header = installed_header("no_direct_hits.h");
    bool is_heeded = call->cache.kind == CCACHE && *call->ccache_config &&
                     !strstr(setting_of(call, "sloppiness"), "time_macros") &&
                     !*setting_of(call, "ignore_headers_in_manifest");
    return header && is_heeded && !strpbrk(header, "\"\\\n") ? header : MISSING_HEADER;
}

static int run_tool(const void *context)
{
    const struct cached_call *call = context;
    call_run(call->request);
}

static bool append_to(const char *path, const char *text)
{
    int fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return fd >= 0 && write_quietly(fd, text, strlen(text)) == (ssize_t)strlen(text) && close(fd) == 0;
}

__attribute__((noreturn)) static void run_and_add_fingerprint(const struct cached_call *call)
{
    /* A probe must not be served what a cure has built from the same source. */
    const char *purpose = caller_discards_output(call->cmd) ? " probe" : "";
    const char *addition = format("\n/* hipshim %s%s */\n# 1 \"%s\"\n", fingerprint_of(call), purpose,
                                  header_against_direct_hits(call));
    const char *output = command_last_value(call->cmd, OPT_OUTPUT);
    is_answering = true;
    runner_fork(run_tool, call);
    struct process_result result = runner_wait(-1)->result;
    if (result.unknown)
        fail(EXIT_CANNOT_RUN, "%s %s", call->cmd->name, result.unknown);
    bool is_written = true;
    if (result.status == 0 && output && !equal(output, "-"))
        is_written = append_to(output, addition);
    else if (result.status == 0)
        buffer_add_text(&result.out, addition);
    if (!runner_show_output(&result) || !is_written)
        fail(EXIT_FAILURE, "cannot write the output of %s: %s", call->cmd->name, strerror(errno));
    runner_exit_like(&result);
}

static bool is_caches_own_query(const struct cached_call *call)
{
    const struct command *cmd = call->cmd;
    if (cmd->outline.stage == STAGE_PROBE) /* a compiler check such as `%compiler% --version` */
        return call->cache.kind == CCACHE && call->cache.is_parent && !command_has(cmd, OPT_OUTPUT);
    /* What sccache cannot cache, such as the build's own -E, runs as its child too. */
    const struct command *typed = command_read(
        cmd->tool, cmd->name, cmd->real, strings_of(call->cache.arguments.items).items, &cmd->env, NULL);
    return command_has(cmd, OPT_PREPROCESS) && !command_has(typed, OPT_PREPROCESS);
}

static const char *only_source(const struct command *cmd)
{
    for (size_t i = cmd->argc; i-- > 0;)
        if (cmd->args[i].role == ROLE_INPUT)
            return cmd->args[i].text;
    return "";
}

static bool ccache_has_not_preprocessed(const struct cached_call *call)
{
    bool lists_dependencies = false;
    for_each_string (word, command_argv(call->cmd))
        lists_dependencies |= matches_any(word, "-MD -MMD -Wp,-MD,* -Wp,-MMD,*");
    lists_dependencies |=
        env_get(&call->cmd->env, "DEPENDENCIES_OUTPUT") || env_get(&call->cmd->env, "SUNPRO_DEPENDENCIES");
    /* A prefix command that runs `hipshim exec` is used for the compile alone. */
    bool is_reached_by_prefix =
        *setting_of(call, "prefix_command") && !call->request->tool.path_is_self && !*own_stamp->path;
    return (lists_dependencies && !equal(setting_of(call, "depend_mode"), "false")) || is_reached_by_prefix ||
           matches_any(only_source(call->cmd), NEVER_PREPROCESSED);
}

/* If a compiler succeeds and leaves no object, ccache stores nothing and execs the build's command. */
static void make_ccache_step_aside(const struct command *cmd)
{
    const char *object = command_last_value(cmd, OPT_OUTPUT), *source = base_name(only_source(cmd));
    const char *dot = strrchr(source, '.');
    if (!object && dot)
        object = format("%.*s.%c", (int)(dot - source), source, command_has(cmd, OPT_ASSEMBLY) ? 's' : 'o');
    bool makes_object = cmd->outline.stage == STAGE_COMPILE && !command_has(cmd, OPT_SYNTAX_ONLY);
    if (makes_object && object && can_be_replaced(object) && (unlink(object) == 0 || errno == ENOENT))
        exit(EXIT_SUCCESS);
}

void answer_cache_in_front(const struct request *request)
{
    const struct strings *env = &request->env;
    enum tool tool = tool_named(request->tool.name);
    if (is_answering || !(tool & TOOL_COMPILERS) || !may_come_from_cache(request->argv, env))
        return;
    struct cached_call call = {request, .cache = calling_cache(env), .ccache_config = ""};
    if (!call.cache.kind || rule_is_disabled(CACHE_IN_FRONT_RULE, env))
        return;
    if (call.cache.kind == CCACHE) {
        call.ccache_config = ccache_config(call.cache.program, env);
        if (runs_fingerprint(setting_of(&call, "compiler_check")))
            return;
    }
    call.cmd = command_read(tool, request->tool.name, request->tool.name, request->argv, env, NULL);
    if (is_caches_own_query(&call))
        run_and_add_fingerprint(&call);
    if (call.cache.kind == CCACHE && ccache_has_not_preprocessed(&call))
        make_ccache_step_aside(call.cmd);
}
