#include "wrapper/entry/intercept.h"

#include "base/environment.h"
#include "base/files.h"
#include "preload/protocol.h"
#include "toolchain/chain.h"
#include "toolchain/compiler_cache.h"
#include "toolchain/overlay_variables.h"
#include "wrapper/cache_in_front.h"
#include "wrapper/entry/setup_step.h"
#include "wrapper/runner.h"

#include <unistd.h>

/* Runs the program as its caller meant to. */
__attribute__((noreturn)) static void pass_on(const char *path, const char *const *argv, struct strings env)
{
    const char *file = strchr(path, '/') ? path : format("./%s", path);
    env_set(&env, PASSED_VARIABLE, format("%d:%s", (int)getpid(), file));
    exec_file_or_fail(file, argv, &env);
}

/* Does not return if a set-up rule changes the step NAME. */
static void try_setup_rules(const char *name, const char *path, const char *const *argv,
                            const struct strings *env)
{
    if (chain_depth(env) || shim_is_turned_off(env))
        return;
    struct command *cmd = setup_step(name, path, argv + 1, env, true);
    if (!cmd)
        return;
    struct strings changed = strings_of((const char *[]){equal(cmd->real, path) ? argv[0] : cmd->real, NULL});
    strings_append(&changed, command_argv(cmd).items);
    if (equal(name, "hipconfig"))
        env_use_real_rocm(&cmd->env);
    pass_on(cmd->real, changed.items, cmd->env);
}

/* CMake's launcher may be combined with CC="hipshim exec hipcc", or follow a cache. */
static const char *const *without_own_launcher(const char *const *words)
{
    while (equal(base_name(words[0]), "hipshim") && equal(words[1], "exec") && words[2])
        words += 2;
    return words;
}

static bool may_reorder_cache(const struct strings *env)
{
    return !chain_depth(env) && !shim_is_turned_off(env) && !rule_is_disabled(CACHE_IN_FRONT_RULE, env);
}

/* The cache then sees the final command, so it cannot serve an object that was built under other settings. */
static struct request with_cache_behind(const char *cache, const char *const *words)
{
    struct request request = request_as_typed(words);
    request.tool.cache = cache;
    return request;
}

static bool names_compiler(const char *word, const struct strings *env)
{
    const char *file = real_path(env_which(env, word));
    return tool_named(base_name(word)) & TOOL_COMPILERS && file &&
           !(strchr(word, '/') && is_compiler_cache(file));
}

/* Only ccache can read these, and a step such as -E does not go through a cache behind the shim. */
static bool has_option_for_ccache(const struct strings *words)
{
    for_each_string (word, *words)
        if (after_prefix(word, "--ccache-"))
            return true;
    return false;
}

/* The compiler that CACHE runs when it is given NAMED. */
static const char *compiler_run_by(const char *cache, const char *named, const struct strings *env)
{
    const char *other = ccache_setting(cache_config(cache, env), "compiler");
    return *other ? other : named;
}

/* `ccache hipcc ...`, or a link named hipcc to the cache. The request has no argv if the cache must stay in
 * front. */
static struct request cache_moved_behind(const char *path, const char *const *argv, const struct strings *env)
{
    bool is_link = !is_compiler_cache(path);
    const char *cache = is_link ? real_path(path) : path;
    if (!is_link && !argv[1])
        return (struct request){0};
    struct strings words = strings_of(is_link ? argv : without_own_launcher(argv + 1));
    if (is_link)
        words.items[0] = base_name(path);
    if (!names_compiler(words.items[0], env) || has_option_for_ccache(&words) || !may_reorder_cache(env))
        return (struct request){0};
    words.items[0] = compiler_run_by(cache, words.items[0], env);
    return names_compiler(words.items[0], env) ? with_cache_behind(cache, words.items) : (struct request){0};
}

static struct request intercept_cache(const char *path, const char *const *argv, const struct strings *env)
{
    struct request request = cache_moved_behind(path, argv, env);
    if (request.argv)
        return request;
    bool is_link = !is_compiler_cache(path);
    if (is_link || (argv[1] && *argv[1] != '-'))
        try_setup_rules(base_name(is_link ? real_path(path) : path), path, argv, env);
    pass_on(path, argv, *env);
}

/* clang and lld choose their mode by argv[0], and the shim runs a tool under its file's name. So a call with
 * another argv[0] needs a link of that name to the same file. NULL if there is none. */
static const char *path_under_called_name(const char *path, const char *called, const struct strings *env)
{
    const char *name = base_name(called), *sibling = path_join(dir_name(path), name);
    if (equal(name, base_name(path)))
        return path;
    if (same_file(sibling, path))
        return sibling;
    return same_file(env_which(env, called), path) ? env_which(env, called) : NULL;
}

struct request intercepted_request(const char *path, const char *const *argv)
{
    struct strings env = env_current();
    if (chain_has_acted(&env) || chain_has_run(&env, path))
        pass_on(path, argv, env);
    const char *file = real_path(path);
    if (file && (is_compiler_cache(path) || is_compiler_cache(file)))
        return intercept_cache(path, argv, &env);

    const char *named = path_under_called_name(path, argv[0], &env);
    const char *name = base_name(named ? named : path);
    enum tool tool = tool_named(name);
    if (tool == TOOL_OTHER || tool == TOOL_HIPCONFIG || is_cmakes_root_query(tool, argv + 1))
        try_setup_rules(name, path, argv, &env);
    if (tool == TOOL_OTHER || !named)
        pass_on(path, argv, env);
    struct tool_request called = {.name = name, .path = strchr(named, '/') ? named : format("./%s", named)};
    called.from_path_list = !strchr(argv[0], '/'); /* it matters if the file is another shim */
    return (struct request){called, argv + 1, env};
}

struct request exec_request(const char *const *words)
{
    struct strings env = env_current();
    words = without_own_launcher(words);
    const char *name = base_name(words[0]);
    if (tool_named(name) != TOOL_OTHER)
        return request_as_typed(words);
    const char *path = env_which(&env, words[0]);
    if (path && equal(name, ENUMERATOR))
        return intercepted_request(path, words);
    return path && is_compiler_cache(name) ? cache_moved_behind(path, words, &env) : (struct request){0};
}
