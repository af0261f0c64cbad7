#include "config/rule.h"
#include "inspect/failure.h"

#define UNUSED "error: argument unused during compilation: '"

/* hipcc takes a command for a link unless it has one of a few options. */
static bool is_mistaken_for_link(struct command *cmd)
{
    if (cmd->outline.stage == STAGE_LINK || command_has(cmd, OPT_COMPILE) || command_has(cmd, OPT_HIP_LINK))
        return false;
    bool has_werror = false;
    for (size_t i = 0; i < cmd->count; i++) {
        if (matches_any(cmd->args[i].text, "-E -M --genco"))
            return false;
        has_werror |= matches_any(cmd->args[i].text, "-Werror -Werror=unused-command-line-argument");
    }
    return has_werror;
}

/* A build that tests whether one of its own flags is used must still get its error. */
static void allow_unused_flag(struct command *cmd)
{
    if (failure_quotes(cmd, UNUSED, "'\n").count == 1)
        command_add(cmd, "-Wno-unused-command-line-argument");
}

RULE(hipcc_unused_link_flag) = {
    .id = "hipcc-unused-link-flag",
    .tools = TOOL_HIPCC,
    .could_need = is_mistaken_for_link,
    .apply = allow_unused_flag,
    .symptoms = SYMPTOMS(UNUSED "--hip-link'"),
    .reason =
        "hipcc adds --hip-link to a command with -S, -MM or -fsyntax-only, which then fails under -Werror.",
    .cure = "Turns off the warning about unused arguments, if hipcc's flag is the only one.",
    .risk = "None known.",
    .diagnosis.only_if = "The command is hipcc's, and does not have --hip-link itself.",
    .diagnosis.otherwise = "Give --hip-link to links only.",
};
