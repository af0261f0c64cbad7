#include "base/files.h"
#include "config/rule.h"
#include "toolchain/rocm.h"

/* A command that has any of these cannot work with GCC. */
#define REJECTED "unrecognized command*line option '"

static bool has_hip_flags(const struct command *cmd)
{
    for_each_option (i, cmd, OPT_LANGUAGE)
        if (equal(command_value(cmd, i), "hip"))
            return true;
    return command_has(cmd, OPT_OFFLOAD_ARCH) || command_has(cmd, OPT_HIP_LINK);
}

static void use_clang(struct command *cmd)
{
    /* cc and c++ can be links to a clang. */
    const char *program = has_hip_flags(cmd) ? real_path(cmd->real) : NULL;
    if (!program || strstr(base_name(program), "clang"))
        return;
    const char *clang = rocm_find(&cmd->env).clang;
    if (!clang)
        return;
    bool is_cxx = strstr(cmd->name, "++");
    command_use_tool(cmd, clang);
    /* So that the later rules treat it as the HIP compile that it now is. */
    cmd->tool = TOOL_CLANG;
    classify(cmd);
    if (is_cxx != (strstr(base_name(clang), "++") != NULL))
        command_add(cmd, "--driver-mode=%s", is_cxx ? "g++" : "gcc");
}

RULE(gcc_given_hip) = {
    .id = "gcc-given-hip",
    .tools = TOOL_HOST_CC,
    .opt_in = true,
    .apply = use_clang,
    .symptoms = SYMPTOMS("error: language hip not recognized",
                         REJECTED
                         "{--offload-arch=,--amdgpu-target=,--cuda-gpu-arch=,--hip-link',--rocm-path=}",
                         REJECTED "{--hip-path=,-fgpu-rdc,-fno-gpu-rdc,-amdgpu-,-mllvm,-munsafe-fp-atomics}"),
    .reason = "HIP's flags reach GCC, as when a CMake target links hip::device and CXX is g++.",
    .cure = "Runs ROCm's clang for a command that has -x hip, --offload-arch or --hip-link.",
    .risk = "The build was configured for GCC, and now mixes two compilers. Their OpenMP runtimes and LTO "
            "formats "
            "differ. Setting CXX to ROCm's clang++ is safer.",
    .diagnosis.only_if = "The command has -x hip, --offload-arch or --hip-link.",
    .diagnosis.otherwise = "Set CXX to hipcc or ROCm's clang++, or give those flags to HIP sources only.",
};
