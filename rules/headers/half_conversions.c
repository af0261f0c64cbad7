#include "config/rule.h"
#include "inspect/sources/macros.h"

static const char *const features[] = {
    "HALF_CONVERSIONS",   "HALF_OPERATORS",        "HALF2_OPERATORS",     "BFLOAT16_CONVERSIONS",
    "BFLOAT16_OPERATORS", "BFLOAT162_CONVERSIONS", "BFLOAT162_OPERATORS",
};

static bool asks_for(const struct command *cmd, const char *name)
{
    struct macro macro = command_macro(cmd, name, PASS_DEVICE);
    return macro.named && !macro.value;
}

static void restore_features(struct command *cmd)
{
    if (!command_compiles_hip(cmd) || !command_macros_mention(cmd, "__CUDA_NO_"))
        return;
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        const char *cuda = format("__CUDA_NO_%s__", features[i]), *hip = format("__HIP_NO_%s__", features[i]);
        if (asks_for(cmd, cuda) && command_defines(cmd, hip)) {
            command_because(cmd, "The command undefines %s, but HIP's headers obey %s.", cuda, hip);
            command_undefine(cmd, hip);
        }
    }
}

RULE(half_conversions) = {
    .id = "half-conversions",
    .tools = TOOL_HIP_COMPILERS,
    .apply = restore_features,
    .symptoms = SYMPTOMS("no matching conversion for * from '*' to '__half'",
                         "invalid operands to binary expression ('__half' and '__half')",
                         "invalid operands to binary expression ('__half2' and '__half2')"),
    .reason = "The command asks for CUDA's half conversions or operators back, and HIP's are turned off.",
    .cure =
        "For each -U__CUDA_NO_HALF_* or -U__CUDA_NO_BFLOAT16*, undefines the __HIP_NO_ macro of that name.",
    .risk = "As under CUDA, an expression that mixes __half with another half type can become ambiguous.",
};
