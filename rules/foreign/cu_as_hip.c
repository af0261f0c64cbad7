#include "config/rule.h"
#include "inspect/archs.h"

static bool has_only_amd_archs(const struct command *cmd)
{
    struct strings archs = command_option_archs(cmd);
    for_each_string (id, archs)
        if (!after_prefix(id, "gfx"))
            return false;
    return archs.count;
}

/* -x applies to all the inputs after it, so there must be no others. */
static bool compiles_only_cu_for_amd(struct command *cmd)
{
    bool has_input = false;
    for (size_t i = 0; i < cmd->count; i++) {
        if (cmd->args[i].role != ROLE_INPUT)
            continue;
        if (!ends_with(cmd->args[i].text, ".cu"))
            return false;
        has_input = true;
    }
    return has_input && !command_has(cmd, OPT_LANGUAGE) && has_only_amd_archs(cmd);
}

static void name_language(struct command *cmd)
{
    command_insert(cmd, 0, "-xhip");
}

RULE(cu_as_hip) = {
    .id = "cu-as-hip",
    .tools = TOOL_CLANG,
    .could_need = compiles_only_cu_for_amd,
    .apply = name_language,
    .symptoms = SYMPTOMS("error: unsupported CUDA gpu architecture: gfx"),
    .triggers = SYMPTOMS("CUDA gpu architecture: gfx", "cannot find CUDA installation"),
    .reason = "clang takes a .cu file for CUDA, even if the command builds for an AMD GPU.",
    .cure = "Adds -x hip, as hipcc does.",
    .risk = "None known.",
    .link = "https://github.com/leejet/stable-diffusion.cpp/issues/464",
    .diagnosis.explains = "language-mixed-up",
    .diagnosis.only_if = "The command has no -x, and no inputs but .cu files.",
    .diagnosis.otherwise = "Put -x hip before the source.",
};
