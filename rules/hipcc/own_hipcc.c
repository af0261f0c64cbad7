#include "toolchain/own_hipcc.h"
#include "config/rule.h"

/* The arguments are translated when the command is delivered, since that has to happen in every mode. */
static void record_stand_in(struct command *cmd)
{
    if (!command_is_own_hipcc(cmd))
        return;
    const char *clang = cmd->real;
    cmd->real = NULL;
    command_use_tool(cmd, clang);
}

RULE(own_hipcc) = {
    .id = OWN_HIPCC_RULE,
    .tools = TOOL_HIPCC,
    .apply = record_stand_in,
    .symptoms = SYMPTOMS("hipcc: not found", "hipcc: command not found", "hipcc: No such file or directory",
                         "No such file or directory: '*hipcc'", "hipconfig: not found",
                         "hipconfig: command not found"),
    .reason = "This ROCm has no hipcc, so clang gets the arguments that hipcc 7 would have given it.",
    .cure = "Supplies hipcc and hipconfig for a ROCm that has only clang.",
    .risk = "No shell reads the arguments, so HIPCC_COMPILE_FLAGS_APPEND cannot hold variables or commands.",
    .diagnosis.only_if = "ROCm's clang is installed, and only hipcc or hipconfig is missing.",
};
