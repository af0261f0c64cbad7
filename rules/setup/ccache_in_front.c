#include "base/files.h"
#include "rules/setup/setup.h"
#include "toolchain/compiler_cache.h"

#define CHECK_SETTING "compiler_check="

/* This is for the calls that shim/wrapper/entry/intercept.c cannot reorder. Without `run` or `env`,
 * shim/wrapper/cache_in_front.c does the work. */
static void check_fingerprint(struct command *cmd)
{
    if (!equal(cmd->name, "ccache"))
        return;
    /* Called by another name, as through a link, ccache takes -p for the compiler's. */
    const char *check = ccache_compiler_check(
        ccache_config(is_compiler_cache(cmd->real) ? cmd->real : real_path(cmd->real), &cmd->env), &cmd->env);
    if (!equal(check, command_getenv(cmd, "CCACHE_COMPILERCHECK")))
        command_setenv(cmd, "CCACHE_COMPILERCHECK", check);
    /* KEY=VALUE before the compiler's name outranks the variable. */
    for (size_t i = 0; i < cmd->argc && matches_any(cmd->args[i].text, "[a-z]*=*"); i++) {
        const char *own = after_prefix(cmd->args[i].text, CHECK_SETTING);
        if (own && !runs_fingerprint(own))
            command_replace(cmd, i, format(CHECK_SETTING "%s", check_with_fingerprint(own)));
    }
}

RULE(ccache_in_front) = {
    .id = "ccache-in-front",
    .tools = TOOL_BUILD,
    .apply = check_fingerprint,
    .reason = "ccache runs before the shim, so it could serve an object that was built under other settings.",
    .cure = "Under `hipshim run` and `env`, rewrites the command first and then gives it to ccache or "
            "sccache. Where that is not possible, sets ccache's compiler check to `hipshim fingerprint`. "
            "By any other way in, adds the fingerprint to what the cache has preprocessed, and rules out "
            "direct hits.",
    .risk = "HIP objects that were cached without hipshim are compiled once more. Without `run`, `env` or "
            "that check, "
            "hits are slower, and ccache's depend mode caches nothing.",
};
