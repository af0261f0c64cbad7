#include "command/classify.h"
#include "config/rule.h"
#include "inspect/sources/mentions.h"

/* Without an -O, hipcc passes -O3 and clang does not optimize. */
static bool leaves_device_code_unoptimized(const struct command *cmd)
{
    const char *level = cmd->tool == TOOL_HIPCC ? "-O3" : "-O0";
    for_each_option (i, cmd, OPT_OPTIMIZE)
        if (cmd->args[i].pass != PASS_HOST)
            level = cmd->args[i].text;
    return equal(level, "-O0");
}

static bool could_keep_foreign_code(struct command *cmd)
{
    return command_has_device_pass(cmd) && command_emits_device_code(cmd) &&
           leaves_device_code_unoptimized(cmd) &&
           command_sources_mention(cmd, "__syncthreads_ __reduce_ __ockl_");
}

static void optimize_device_code(struct command *cmd)
{
    command_add(cmd, "-Xarch_device");
    command_add(cmd, "--optimize=1"); /* clang 15 takes -O1 there for an option of clang-cl */
}

RULE(unoptimized_vote) = {
    .id = "unoptimized-vote",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_keep_foreign_code,
    .apply = optimize_device_code,
    .symptoms = SYMPTOMS("Illegal instruction detected: Invalid dpp_ctrl value",
                         "Cannot select: intrinsic %llvm.amdgcn.permlanex16"),
    .reason = "At -O0, the device library keeps its code for both gfx9 and RDNA in functions such as "
              "__syncthreads_or, and each lacks some of the other's instructions.",
    .cure = "Adds -Xarch_device --optimize=1. The host code stays at -O0.",
    .risk = "A debugger shows less of that file's kernels, for all its archs.",
    .diagnosis.record = SYMPTOMS("command = -O0$"),
    .diagnosis.only_if = "The error comes from a compile, and not from a link with -fgpu-rdc.",
    .diagnosis.otherwise =
        "Compile the sources with -Xarch_device --optimize=1. It has no effect on the link.",
    .diagnosis.explains = "compiler-crash unoptimized-device-code",
};
