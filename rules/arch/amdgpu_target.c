#include "config/rule.h"
#include "inspect/archs.h"

/* hipcc translates the option only where it sees it, which is not in its own variable. */
static void modernize(struct command *cmd)
{
    for_each_option (i, cmd, OPT_AMDGPU_TARGET)
        if (cmd->tool == TOOL_CLANG || i >= cmd->argc || cmd->args[i].origin == ORIGIN_RESPONSE_FILE)
            command_replace(cmd, i, format("--offload-arch=%s", command_value(cmd, i)));
}

RULE(amdgpu_target) = {
    .id = "amdgpu-target",
    .tools = TOOL_HIP_COMPILERS,
    .apply = modernize,
    .symptoms = SYMPTOMS("unsupported option '--amdgpu-target=", "unknown argument*'--amdgpu-target="),
    .reason = "Only hipcc knows --amdgpu-target, and here it would reach clang.",
    .cure = "Spells --amdgpu-target as --offload-arch.",
    .risk = "None known.",
};
