#include "base/environment.h"
#include "config/rule.h"
#include "inspect/platform.h"
#include "toolchain/toolchain.h"

static bool is_for_amd(struct command *cmd)
{
    return command_platform(cmd) == PLATFORM_AMD;
}

static bool could_be_for_amd(struct command *cmd)
{
    return toolchain_of(cmd)->is_nvidia && (is_for_amd(cmd) || command_only_hints_at_amd(cmd));
}

static void choose_amd(struct command *cmd)
{
    struct strings env = strings_of(cmd->env.items);
    env_set(&env, "HIP_PLATFORM", "amd");
    env_set(&env, "HIP_COMPILER", NULL);
    if (!toolchain_under(cmd, &env)->cc1)
        return;
    if (command_only_hints_at_amd(cmd))
        command_warn(cmd, "nvcc cannot build this, so it is built for AMD; set HIP_PLATFORM=amd, or hipcc "
                          "will still give nvcc the files that it accepts");
    command_setenv(cmd, "HIP_PLATFORM", "amd");
    /* With this one, Perl's hipcc would go on wrapping flags for nvcc. */
    if (equal(command_getenv(cmd, "HIP_COMPILER"), "nvcc"))
        command_setenv(cmd, "HIP_COMPILER", NULL);
}

RULE(hipcc_platform) = {
    .id = "hipcc-platform",
    .tools = TOOL_HIPCC,
    .could_need = could_be_for_amd,
    .is_certain = is_for_amd,
    .apply = choose_amd,
    .symptoms = SYMPTOMS("nvcc fatal*Unknown option '{--offload-arch=gfx,--amdgpu-target}",
                         "nvcc fatal*Unknown option '{-fgpu-rdc,-fno-gpu-rdc,--hip-link,--rocm-path}",
                         "nvcc fatal*Don't know what to do with '*.hip'",
                         "{/usr/local/cuda,/opt/cuda}/bin/nvcc: {not found,No such file or directory}"),
    .triggers = SYMPTOMS(NVCC_REFUSALS),
    .reason = "hipcc would run nvcc, though the build is for an AMD GPU.",
    .cure = "Sets HIP_PLATFORM=amd where the command names a gfx arch or links AMD code, or where hipcc only "
            "guessed and a gfx arch is configured. Another tool's variable or a GPU that is present counts "
            "only for a command that nvcc refuses.",
    .risk = "Where hipcc has to guess and HIPSHIM_ARCH is set, an NVIDIA build that names no sm_ arch needs "
            "HIP_PLATFORM=nvidia.",
    .diagnosis.only_if = "It is hipcc that runs nvcc, and the command or HIPSHIM_ARCH names a gfx arch.",
    .diagnosis.otherwise = "Set HIP_PLATFORM=amd, and name ROCm's compiler to the build. If the build calls "
                           "nvcc itself, use `hipshim run --cuda --`.",
};
