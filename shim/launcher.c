#include "launcher.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "chain.h"
#include "install.h"
#include "settings.h"

/* ccache splits the value at blanks and semicolons. The overlay has a hipshim for PATH to find. */
const char *ccache_compiler_check(void)
{
    const char *binary = installed_path("bin/hipshim");
    return format("%s fingerprint %%compiler%%",
                  strpbrk(binary, " \t\n;") || !is_program(binary) ? "hipshim" : binary);
}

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

struct strings launcher_for(const struct command *cmd, const char *masquerade, struct strings *env)
{
    struct strings words = {0};
    bool builds = cmd->tool & TOOL_COMPILERS && cmd->outline.stage >= STAGE_COMPILE;
    if (!builds || chain_depth(env))
        return words;
    if (cmd->settings->launcher && cmd->settings->mode != MODE_OFF)
        words = configured_launcher(cmd->settings, env);
    else if (masquerade)
        strings_add(&words, masquerade);

    /* By itself ccache sees neither the clang behind hipcc nor hipcc's variables. */
    bool is_ccache = words.count && equal(base_name(words.items[0]), "ccache");
    if (is_ccache && cmd->tool & TOOL_HIP_COMPILERS && !env_get(env, "CCACHE_COMPILERCHECK") &&
        *ccache_compiler_check() == '/')
        env_set(env, "CCACHE_COMPILERCHECK", ccache_compiler_check());
    return words;
}
