#include "rules/setup/setup.h"
#include "toolchain/compiler_cache.h"

/* shim/reach/intercept.c does the first half of the cure. This is for the calls that it cannot reorder. */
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
            "sccache. Where that is not possible, sets ccache's compiler check to `hipshim fingerprint`.",
    .risk = "HIP objects that were cached without hipshim are compiled once more.",
};
