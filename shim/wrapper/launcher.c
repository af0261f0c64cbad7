#include "wrapper/launcher.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "config/settings.h"
#include "toolchain/chain.h"
#include "toolchain/compiler_cache.h"
#include "toolchain/fingerprint.h"
#include "toolchain/hipcc.h"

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
 * host compiler has nothing behind it, unless ccache's setting `compiler` puts another in its place. */
static void give_fingerprint(const char *launcher, struct command *cmd, struct strings *env)
{
    bool hides_more = cmd->tool & TOOL_HIP_COMPILERS || is_script(cmd->real);
    if (equal(base_name(launcher), "ccache") && env_which(env, fingerprint_program())) {
        const char *config = ccache_config(env_which(env, launcher), env);
        const char *own = env_get(env, "CCACHE_COMPILERCHECK");
        if (hides_more || *ccache_setting(config, "compiler"))
            env_set(env, "CCACHE_COMPILERCHECK",
                    check_with_fingerprint(own ? own : ccache_setting(config, "compiler_check")));
    }
    if (equal(base_name(launcher), "sccache") && hides_more) {
        const char *own = env_get(env, SCCACHE_KEY_VARIABLE);
        env_set(env, SCCACHE_KEY_VARIABLE, format("%s%s", own ? own : "", fingerprint_digest(cmd)));
    }
}

struct strings launcher_for(struct command *cmd, const char *masquerade, struct strings *env)
{
    struct strings words = {0};
    bool builds = cmd->tool & TOOL_COMPILERS && cmd->outline.stage >= STAGE_COMPILE;
    if (!builds || chain_depth(env))
        return words;
    if (cmd->settings->launcher && cmd->settings->mode != MODE_OFF)
        words = configured_launcher(cmd->settings, env);
    else if (masquerade)
        strings_add(&words, masquerade);
    if (words.count && is_compiler_cache(words.items[0]) && hides_argument_from_hipcc(cmd))
        return (struct strings){0};

    if (words.count && cmd->outline.stage == STAGE_COMPILE)
        give_fingerprint(words.items[0], cmd, env);
    return words;
}
