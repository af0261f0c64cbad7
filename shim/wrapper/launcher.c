#include "wrapper/launcher.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "config/settings.h"
#include "toolchain/chain.h"
#include "toolchain/compiler_cache.h"
#include "toolchain/fingerprint.h"
#include "toolchain/hipcc.h"
#include "toolchain/rocm.h"

#define SCCACHE_KEY_VARIABLE "SCCACHE_C_CUSTOM_CACHE_BUSTER"

static struct strings configured_launcher(const struct settings *settings, const struct strings *env)
{
    struct strings words = {0};
    if (env_which(env, settings->launcher))
        strings_add(&words, settings->launcher);
    else
        words = text_split(settings->launcher, " \t");
    if (!words.count || !env_which(env, words.items[0]))
        fail(EXIT_USAGE, "%s: cannot find the program '%s'", settings->launcher_place, settings->launcher);
    return words;
}

/* The caches expand response files, and so would hand hipcc what the shim keeps from it. */
static bool hides_argument_from_hipcc(struct command *cmd)
{
    for (size_t i = 0; cmd->tool == TOOL_HIPCC && i < cmd->argc; i++)
        if (cmd->args[i].shielded || (cmd->args[i].origin != ORIGIN_LINE && hipcc_mangles(cmd, i)))
            return true;
    return false;
}

/* By itself a cache sees neither the clang behind hipcc or an attached tool, nor hipcc's variables. A plain
 * host compiler has nothing behind it. */
static void give_fingerprint(const char *launcher, const char *config, struct command *cmd,
                             struct strings *env)
{
    if (!(cmd->tool & TOOL_HIP_COMPILERS) && !is_script(cmd->real))
        return;
    if (equal(base_name(launcher), "ccache") && env_which(env, fingerprint_program()))
        env_set(env, "CCACHE_COMPILERCHECK", ccache_compiler_check(config, env));
    if (equal(base_name(launcher), "sccache")) {
        const char *own = env_get(env, SCCACHE_KEY_VARIABLE);
        env_set(env, SCCACHE_KEY_VARIABLE, format("%s%s", own ? own : "", fingerprint_digest(cmd)));
    }
}

/* A cache cannot know what it adds to the command, nor which compiler it runs. */
static bool is_users_script(const struct command *cmd)
{
    return is_script(cmd->real) && !(cmd->tool & TOOL_HIP_COMPILERS && rocm_root_of_tool(cmd->real));
}

static bool names_cache_or_farm(const struct strings *words)
{
    for_each_string (word, *words)
        if (is_launcher(word))
            return true;
    return false;
}

struct strings launcher_for(struct command *cmd, const char *masquerade, struct strings *env)
{
    struct strings words = {0};
    bool builds = cmd->tool & TOOL_COMPILERS && cmd->outline.stage >= STAGE_COMPILE;
    if (!builds || chain_depth(env))
        return words;
    if (cmd->settings->launcher && cmd->settings->mode != MODE_OFF)
        words = configured_launcher(cmd->settings, env);
    if (names_cache_or_farm(&words) && is_users_script(cmd))
        words = (struct strings){0};
    if (!words.count && masquerade)
        strings_add(&words, masquerade);
    if (!words.count || (is_compiler_cache(words.items[0]) && hides_argument_from_hipcc(cmd)))
        return (struct strings){0};

    const char *config = cache_config(env_which(env, words.items[0]), env);
    /* The cures are for this compiler, so ccache must not put another in its place. */
    if (*ccache_setting(config, "compiler"))
        env_set(env, "CCACHE_COMPILER", "");
    if (cmd->outline.stage == STAGE_COMPILE)
        give_fingerprint(words.items[0], config, cmd, env);
    return words;
}
