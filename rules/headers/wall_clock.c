#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/mentions.h"

#define HEADER "wall_clock.h"

static bool could_lack_declaration(struct command *cmd)
{
    if (!command_compiles_hip(cmd) || command_forces_header(cmd, HEADER) ||
        !command_sources_mention(cmd, "wall_clock64"))
        return false;
    const char *text = header_text(command_find_header(cmd, "hip/amd_detail/amd_device_functions.h"));
    return text && strstr(text, "wall_clock64() {") && !strstr(text, "wall_clock64();");
}

static void declare_function(struct command *cmd)
{
    command_force_header(cmd, "-include", HEADER);
}

RULE(wall_clock) = {
    .id = "wall-clock",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_lack_declaration,
    .apply = declare_function,
    .symptoms = SYMPTOMS("use of undeclared identifier 'wall_clock64'"),
    .reason = "HIP 5.2 declares wall_clock64 only for the device pass, but the host pass reads kernels too.",
    .cure = "Declares it for the host pass.",
    .risk = "None known.",
    .diagnosis.with = SYMPTOMS("generated when compiling for host"),
};
