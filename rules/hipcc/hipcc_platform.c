#include "base/environment.h"
#include "config/rule.h"
#include "inspect/platform.h"
#include "toolchain/toolchain.h"

static void choose_amd(struct command *cmd)
{
    if (!toolchain_of(cmd)->is_nvidia || command_platform(cmd) != PLATFORM_AMD)
        return;
    struct strings env = strings_of(cmd->env.items);
    env_set(&env, "HIP_PLATFORM", "amd");
    env_set(&env, "HIP_COMPILER", NULL);
    if (!toolchain_under(cmd, &env)->cc1)
        return;
    command_setenv(cmd, "HIP_PLATFORM", "amd");
    /* With this one, Perl's hipcc would go on wrapping flags for nvcc. */
    if (equal(command_getenv(cmd, "HIP_COMPILER"), "nvcc"))
        command_setenv(cmd, "HIP_COMPILER", NULL);
}

RULE(hipcc_platform) = {
    .id = "hipcc-platform",
    .tools = TOOL_HIPCC,
    .apply = choose_amd,
    .symptoms = SYMPTOMS("nvcc fatal*Unknown option '--offload-arch=gfx",
                         "nvcc fatal*Unknown option '--amdgpu-target",
                         "nvcc fatal*Don't know what to do with '*.hip'"),
    .reason = "hipcc would run nvcc, though the build is for an AMD GPU.",
    .cure = "Sets HIP_PLATFORM=amd where the command names a gfx arch or links AMD code, or where hipcc only "
            "guessed and a gfx arch is configured.",
    .risk = "Where hipcc has to guess, an NVIDIA build that names no sm_ arch needs HIP_PLATFORM=nvidia.",
};
