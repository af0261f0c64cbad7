#include "run/delivery.h"

#include "command/response_file.h"
#include "config/settings.h"
#include "store/cache.h"
#include "toolchain/hipcc.h"

static bool needs_packing(struct command *cmd, size_t index, bool too_long)
{
    const struct arg *arg = &cmd->args[index];
    if (arg->shielded)
        return true;
    if (cmd->tool != TOOL_HIPCC)
        return too_long && arg->option != OPT_LLD_FLAVOR && !after_prefix(arg->text, "--driver-mode=") &&
               !(arg->role == ROLE_VALUE && arg[-1].option == OPT_LLD_FLAVOR);
    /* What the user kept from hipcc in a response file, and what a rule added, stays safe from it. */
    return (too_long && !hipcc_acts_on(cmd, index)) ||
           (arg->origin != ORIGIN_LINE && hipcc_mangles(cmd, index));
}

/* A launcher may hand the command to a server, for which /proc/self is another process. */
static const char *response_file_argument(const struct command *cmd, const struct buffer *content)
{
    const char *path = cmd->settings->launcher ? NULL : memory_path(content->data, content->size);
    if (!path)
        path = generated_file(&cmd->env, "arguments.rsp", content->data, content->size);
    return path ? format("@%s", path) : NULL;
}

static void flush(const struct command *cmd, struct strings *packed, struct strings *argv)
{
    if (!packed->count)
        return;
    struct buffer content = {0};
    for_each_string (word, *packed)
        response_file_add(&content, word);
    const char *argument = response_file_argument(cmd, &content);
    /* Perl's hipcc copies a response file through a lossy decoding, but not the files that it names. */
    if (argument && cmd->tool == TOOL_HIPCC) {
        content.size = 0;
        response_file_add(&content, argument);
        argument = response_file_argument(cmd, &content);
    }
    if (argument)
        strings_add(argv, argument);
    else
        for_each_string (word, *packed)
            strings_add(argv, word);
    *packed = (struct strings){0};
}

void delivery_add_arguments(struct command *cmd, struct strings *argv)
{
    bool too_long = (cmd->tool == TOOL_HIPCC || cmd->has_response_file) && is_too_long_for_a_shell(cmd, true);
    struct strings packed = {0};
    for (size_t i = 0, end; i < cmd->argc; i = end) {
        end = i + 1 + (cmd->args[i].values && i + 1 < cmd->argc);
        bool pack = needs_packing(cmd, i, too_long) || needs_packing(cmd, end - 1, too_long);
        pack &= *cmd->args[end - 1].text != '\0';
        if (!pack)
            flush(cmd, &packed, argv);
        for (; i < end; i++)
            strings_add(pack ? &packed : argv, cmd->args[i].text);
    }
    flush(cmd, &packed, argv);
}
