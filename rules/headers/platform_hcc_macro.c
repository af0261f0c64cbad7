#include "inspect/sources/macros.h"
#include "rules/port/port.h"

#define OLD_NAME "__HIP_PLATFORM_HCC__"

/* Every file gets it, whatever it includes, so that all of them read a shared header alike. */
static void define_old_name(struct command *cmd)
{
    if (command_compiles_for_hip(cmd) && !command_macro(cmd, OLD_NAME, PASS_ALL).named)
        command_add(cmd, "-D" OLD_NAME);
}

RULE(platform_hcc_macro) = {
    .id = "platform-hcc-macro",
    .tools = TOOL_COMPILERS,
    .opt_in = true,
    .apply = define_old_name,
    .reason = "HIP 6 no longer defines " OLD_NAME ", so older sources take their branches for CUDA.",
    .cure = "Defines it for HIP sources, and for host sources that are compiled with __HIP_PLATFORM_AMD__.",
    .risk = "The code under that macro was written for ROCm 5 or older, and may assume 64 lanes.",
};
