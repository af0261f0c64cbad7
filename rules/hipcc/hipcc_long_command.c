#include "config/rule.h"
#include "toolchain/hipcc.h"
#include "toolchain/toolchain.h"

static void shorten(struct command *cmd)
{
    if (is_too_long_for_a_shell(cmd, false) && toolchain_of(cmd)->clang)
        command_pack_long_line(cmd);
}

RULE(hipcc_long_command) = {
    .id = "hipcc-long-command",
    .tools = TOOL_HIPCC,
    .apply = shorten,
    .symptoms = SYMPTOMS("Argument list too long"),
    .reason = "hipcc hands the whole command to a shell as one argument, which Linux limits to 128 KiB.",
    .cure = "Passes the bulk of a long command in response files.",
    .risk = "None known.",
    .diagnosis.only_if = "The command is hipcc's.",
    .diagnosis.otherwise = "Put the arguments in a response file, or build in a folder with a shorter path.",
};
