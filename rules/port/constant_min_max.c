#include "inspect/sources/includes.h"
#include "rules/port/port.h"

/* hipify names itself in the first line of each file that it has changed. */
static bool is_hipified(struct command *cmd)
{
    return hip_sources_mention(cmd, "hipify");
}

static void add_overloads(struct command *cmd)
{
    command_force_header(cmd, "-include", "port/constant_min_max.h");
}

RULE(constant_min_max) = {
    .id = "constant-min-max",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .could_need = is_hipified,
    .apply = add_overloads,
    .symptoms = SYMPTOMS("non-constexpr function '{min,max}' cannot be used in a constant expression",
                         "reference to __device__ function '{min,max}' in global initializer"),
    .reason = "PyTorch's hipify has turned std::min or std::max into HIP's function, which is not constexpr.",
    .cure =
        "Adds constexpr overloads of min and max for int, and outside device code for the other numbers too.",
    .risk = "In that file, host code's min and max of other numbers no longer cut them to int.",
    .diagnosis.explains = "host-device-call",
    .diagnosis.only_if = "PyTorch's hipify made the source, and both arguments are of type int.",
    .diagnosis.otherwise = "Write the choice with `?:`, which hipify leaves alone.",
};
