#include "rules/port/port.h"

#include "inspect/failure.h"
#include "inspect/sources/macros.h"
#include "inspect/sources/mentions.h"

bool hip_sources_mention(struct command *cmd, const char *words)
{
    return command_compiles_hip(cmd) && command_sources_mention(cmd, words);
}

bool command_compiles_for_hip(const struct command *cmd)
{
    return command_compiles_hip(cmd) ||
           (command_compiles_source(cmd) && command_defines(cmd, "__HIP_PLATFORM_AMD__"));
}

bool ask_for_missed_names(struct command *cmd, const char *names)
{
    struct strings undeclared = failure_undeclared_names(cmd);
    bool asked = false;
    for_each_string (name, text_split(names, " ")) {
        if (strings_has(&undeclared, name) || failure_shows(cmd, format(NO_MATCHING_CALL("%s"), name))) {
            command_add(cmd, "-DHIPSHIM_ADD_%s", name);
            asked = true;
        }
    }
    return asked;
}

void search_first(struct command *cmd, const char *dir)
{
    if (!dir)
        return;
    size_t first = command_find(cmd, OPT_INCLUDE_DIR, 0);
    if (first < cmd->argc)
        command_insert(cmd, first - (cmd->args[first].pass != PASS_ALL), format("-I%s", dir));
    else
        command_add(cmd, "-I%s", dir);
}
