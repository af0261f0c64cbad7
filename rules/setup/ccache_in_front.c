#include "rules/setup/setup.h"
#include "toolchain/compiler_cache.h"

/* This is for the calls that shim/wrapper/entry/intercept.c cannot reorder. Without `run` or `env`,
 * shim/wrapper/cache_in_front.c does the work. */
static void check_fingerprint(struct command *cmd)
{
    const char *check = equal(cmd->name, "ccache") ? ccache_compiler_check(&cmd->env) : NULL;
    if (check && !equal(check, command_getenv(cmd, "CCACHE_COMPILERCHECK")))
        command_setenv(cmd, "CCACHE_COMPILERCHECK", check);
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
