#include "config/rule.h"
#include "toolchain/hipcc.h"
#include "toolchain/toolchain.h"

static bool is_empty_dir_option(const struct command *cmd, size_t index)
{
    enum option option = cmd->args[index].option;
    bool takes_dir = option == OPT_INCLUDE_DIR || option == OPT_ISYSTEM || option == OPT_LIBRARY_DIR;
    return takes_dir && cmd->args[index].values && !*command_value(cmd, index);
}

/* Past a --, clang takes for files the -x that hipcc puts before a source, and the flags that Perl's appends.
 */
static bool adds_options_after(struct command *cmd, size_t index)
{
    bool guesses = true, adds = toolchain_of(cmd)->is_perl_hipcc;
    for (size_t i = 0; i < cmd->argc; i++) {
        guesses &= !hipcc_sees_language(cmd->args[i].text);
        adds |= i > index && guesses && hipcc_language_of(cmd, cmd->args[i].text);
    }
    return adds;
}

static void do_without_end_of_options(struct command *cmd)
{
    size_t index = command_find(cmd, OPT_END_OF_OPTIONS, 0);
    if (index >= cmd->argc || !adds_options_after(cmd, index))
        return;
    for (size_t i = index + 1; i < cmd->argc; i++)
        if (cmd->args[i].text[0] == '-' && cmd->args[i].text[1])
            command_replace(cmd, i, format("./%s", cmd->args[i].text));
    command_drop(cmd, index);
}

static void protect_arguments(struct command *cmd)
{
    if (!toolchain_of(cmd)->clang)
        return;
    do_without_end_of_options(cmd);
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
    .tools = TOOL_HIPCC,
    .apply = protect_arguments,
    .symptoms = SYMPTOMS("ar: * No such file or directory", "no such file or directory: 'hip'",
                         "no such file or directory: '-x'",
                         "sh: *: Syntax error: Unterminated quoted string"),
    .reason = "hipcc or its shell would change this argument on the way to clang.",
    .cure = "Passes an argument that hipcc would expand, split or misread in a response file, and does "
            "without a --.",
    .risk = "None known. A \\$ in an output name is taken for an escape meant for hipcc, and left alone.",
    .diagnosis.only_if = "The command is hipcc's, and an argument has a blank, a quote or another character "
                         "that a shell reads.",
};
