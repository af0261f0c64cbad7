#include "config/rule.h"

#define FUNCTIONS                                                                                            \
    "exp exp2 exp10 expm1 log log2 log10 log1p sqrt pow sin cos tan sincos ldexp scalbn scalbln fma fmod "   \
    "lrint llrint lround llround"

static bool reaches_device(const struct arg *arg)
{
    return arg->role == ROLE_OPTION && arg->pass == PASS_ALL && equal(arg->text, "-fmath-errno");
}

static bool could_call_libm(struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (reaches_device(&cmd->args[i]))
            return command_emits_device_code(cmd);
    return false;
}

static void keep_for_host(struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (reaches_device(&cmd->args[i]))
            command_insert(cmd, i++, "-Xarch_host");
}

RULE(math_errno) = {
    .id = "math-errno",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_call_libm,
    .apply = keep_for_host,
    .symptoms = SYMPTOMS("undefined hidden symbol: {" FUNCTIONS "}{,f}$"),
    .triggers = SYMPTOMS("undefined hidden symbol: {" FUNCTIONS "}"),
    .reason =
        "-fmath-errno reaches the device pass, where a math function then stays a call into a C library "
        "that the GPU lacks.",
    .cure = "Puts -Xarch_host before the flag, so that the host still sets errno.",
    .risk = "None known. With -fgpu-rdc the error comes from a later link, and stays.",
    .diagnosis.near = SYMPTOMS("{amdgcn-link,-gfx,hidden symbol,protected symbol}"),
    .diagnosis.only_if = "The command has -fmath-errno.",
    .diagnosis.otherwise =
        "Device code calls the host's math library: include <hip/hip_runtime.h>, and remove "
        "-fno-builtin.",
};
