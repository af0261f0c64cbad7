#include "hipcc.h"
#include "rule.h"
#include "toolchain.h"

static bool is_empty_dir_option(const struct command *cmd, size_t index)
{
    enum option option = cmd->args[index].option;
    bool takes_dir = option == OPT_INCLUDE_DIR || option == OPT_ISYSTEM || option == OPT_LIBRARY_DIR;
    return takes_dir && cmd->args[index].values && !*command_value(cmd, index);
}

static void protect_arguments(struct command *cmd)
{
    if (!toolchain_of(cmd)->clang)
        return;
    for (size_t i = 0; i < cmd->argc;) {
        /* hipcc drops the empty word, and the option would take the next one. */
        if (is_empty_dir_option(cmd, i)) {
            i = command_drop_option(cmd, i);
            continue;
        }
        if (cmd->args[i].origin == ORIGIN_LINE && hipcc_mangles(cmd, i))
            command_shield(cmd, i);
        i++;
    }
}

RULE(hipcc_shell) = {
    .id = "hipcc-shell",
    .phase = PHASE_DELIVERY,
    .tools = TOOL_HIPCC,
    .apply = protect_arguments,
    .symptoms = SYMPTOMS("ar: * No such file or directory", "no such file or directory: 'hip'",
                         "sh: *: Syntax error: Unterminated quoted string"),
    .reason = "hipcc or its shell would change this argument on the way to clang.",
    .cure = "Passes an argument that hipcc would expand, split or misread in a response file.",
    .risk = "None known. A \\$ in an output name is taken for an escape meant for hipcc, and left alone.",
};
