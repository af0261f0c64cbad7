#include "config/rule.h"
#include "toolchain/hipcc.h"
#include "toolchain/toolchain.h"

/* Any change will do: a changed command that is too long goes through response files. */
static void shorten(struct command *cmd)
{
    if (!cmd->changes && toolchain_of(cmd)->clang && is_too_long_for_a_shell(cmd, false))
        command_touch(cmd, 0);
}

RULE(hipcc_long_command) = {
    .id = "hipcc-long-command",
    .tools = TOOL_HIPCC,
    .apply = shorten,
    .symptoms = SYMPTOMS("Argument list too long"),
    .reason = "hipcc hands the whole command to a shell as one argument, which Linux limits to 128 KiB.",
    .cure = "Passes the bulk of a long command in response files.",
    .risk = "None known.",
};
