#include "command/splice.h"

#include "command/edit.h"

size_t command_splice(struct command *cmd, size_t index, size_t count, const struct strings *words)
{
    size_t left = words->count;
    const char **word = words->items;
    for (; left > count; left--)
        command_insert(cmd, index++, *word++);
    for (; count > left; count--)
        command_drop(cmd, index);
    for (; left; left--, index++, word++)
        if (!equal(cmd->args[index].text, *word))
            command_replace(cmd, index, *word);
    return index;
}

const char *command_value_of(const struct command *cmd, size_t index, const char *name, size_t *count)
{
    const struct arg *arg = &cmd->args[index];
    const char *rest = after_prefix(arg->text, name);
    if (!rest || arg->role != ROLE_OPTION)
        return NULL;
    *count = *rest ? 1 : 2;
    if (!*rest)
        return index + 1 == cmd->argc || index + 1 == cmd->count ? NULL : arg[1].text;
    if (rest == arg->text + arg->name_length)
        return rest; /* -DNAME */
    return *rest == '=' ? rest + 1 : NULL;
}
