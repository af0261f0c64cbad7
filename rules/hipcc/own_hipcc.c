#include "config/rule.h"
#include "hipcc/hipcc.h"

/* The driver runs in every mode, so all that is left to the rule is to log clang as the tool. */
static void record_stand_in(struct command *cmd)
{
    const char *hipcc = cmd->real, *clang = own_hipcc_clang(hipcc, command_argv(cmd).items, &cmd->env);
    if (!clang)
        return;
    cmd->real = NULL;
    command_use_tool(cmd, clang);
    cmd->real = hipcc;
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
