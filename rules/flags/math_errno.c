#include "config/rule.h"

#define UNDEFINED(name) "undefined hidden symbol: " name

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
    .symptoms = SYMPTOMS(UNDEFINED("exp"), UNDEFINED("log"), UNDEFINED("sqrt"), UNDEFINED("pow"),
                         UNDEFINED("sin"), UNDEFINED("cos"), UNDEFINED("tan"), UNDEFINED("ldexp"),
                         UNDEFINED("scalb"), UNDEFINED("fma"), UNDEFINED("fmod"), UNDEFINED("lrint"),
                         UNDEFINED("llrint"), UNDEFINED("lround"), UNDEFINED("llround")),
    .reason =
        "-fmath-errno reaches the device pass, where a math function then stays a call into a C library "
        "that the GPU lacks.",
    .cure = "Puts -Xarch_host before the flag, so that the host still sets errno.",
    .risk = "None known. With -fgpu-rdc the error comes from a later link, and stays.",
};
