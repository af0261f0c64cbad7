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

static bool is_wrongly_off(const struct command *cmd, const char *feature)
{
    return asks_for(cmd, format("__CUDA_NO_%s__", feature)) &&
           command_defines(cmd, format("__HIP_NO_%s__", feature));
}

static bool has_feature_off(struct command *cmd)
{
    if (command_compiles_hip(cmd) && command_macros_mention(cmd, "__CUDA_NO_"))
        for (size_t i = 0; i < COUNT_OF(features); i++)
            if (is_wrongly_off(cmd, features[i]))
                return true;
    return false;
}

static void restore_features(struct command *cmd)
{
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (is_wrongly_off(cmd, features[i])) {
            const char *hip = format("__HIP_NO_%s__", features[i]);
            command_because(cmd, "The command undefines __CUDA_NO_%s__, but HIP's headers obey %s.",
                            features[i], hip);
            command_undefine(cmd, hip);
        }
}

RULE(half_conversions) = {
    .id = "half-conversions",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .could_need = has_feature_off,
    .apply = restore_features,
    .symptoms = SYMPTOMS("no matching conversion for * from '*' to '__half'",
                         "invalid operands to binary expression ('__half' and '__half')",
                         "invalid operands to binary expression ('__half2' and '__half2')"),
    /* clang has dozens of texts for a missing conversion. All name the type, but for a missing assignment. */
    .triggers = SYMPTOMS("__half", "bfloat16", "no viable overloaded"),
    .reason = "The command asks for CUDA's half conversions or operators back, and HIP's are turned off.",
    .cure =
        "For each -U__CUDA_NO_HALF_* or -U__CUDA_NO_BFLOAT16*, undefines the __HIP_NO_ macro of that name.",
    .risk = "As under CUDA, an expression that mixes __half with another half type can become ambiguous, "
            "so a file that needs the cure and has such an expression still fails.",
    .diagnosis.only_if = "The command has -U__CUDA_NO_HALF_OPERATORS__ or a flag like it.",
    .diagnosis.otherwise =
        "Add -U__HIP_NO_HALF_OPERATORS__ -U__HIP_NO_HALF_CONVERSIONS__, or convert explicitly "
        "with __half2float and __float2half.",
};
