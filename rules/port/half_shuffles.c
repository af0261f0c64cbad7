#include "inspect/sources/includes.h"
#include "rules/port/port.h"

static bool could_shuffle(struct command *cmd)
{
    return hip_sources_mention(cmd, "__shfl");
}

static void add_overloads(struct command *cmd)
{
    command_force_header(cmd, "-include", "port/half_shuffles.h");
}

RULE(half_shuffles) = {
    .id = "half-shuffles",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .guard = {.fits_shuffles = true},
    .could_need = could_shuffle,
    .apply = add_overloads,
    .symptoms = SYMPTOMS("call to '__shfl' is ambiguous", "call to '__shfl_up' is ambiguous",
                         "call to '__shfl_down' is ambiguous", "call to '__shfl_xor' is ambiguous",
                         "no matching function for call to '__shfl'",
                         "no matching function for call to '__shfl_up'",
                         "no matching function for call to '__shfl_down'",
                         "no matching function for call to '__shfl_xor'"),
    .reason = "HIP has no shuffle for a 16-bit wrapper type such as c10::Half.",
    .cure = "Adds shuffles that move the bits of such a type. A type for which a shuffle compiles keeps that "
            "one.",
    .risk = "None known.",
    .diagnosis.only_if = "The value is of a 16-bit wrapper type, such as c10::Half.",
    .diagnosis.otherwise = "Shuffle a type that HIP takes, such as int or float.",
};
