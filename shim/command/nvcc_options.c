#include "command/nvcc_options.h"

#include "command/edit.h"
#include "command/splice.h"

/* What the wrapper at INDEX passes on, or NULL. COUNT gets the number of arguments that it spans. */
static const char *wrapped_at(const struct command *cmd, size_t index, size_t *count)
{
    static const char *const wrappers[] = {"-Xptxas",  "--ptxas-options",  "-Xcicc",   "--cicc-options",
                                           "-Xopencc", "--opencc-options", "-Xnvlink", "--nvlink-options"};
    const char *text = cmd->args[index].text, *value = NULL;
    if (cmd->args[index].role != ROLE_OPTION || (!after_prefix(text, "-X") && !after_prefix(text, "--")))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(wrappers) && !value; i++)
        value = command_value_of(cmd, index, wrappers[i], count);
    return value;
}

/* "true", "false" or NULL. cicc spells the names with an underscore, and the values as digits. */
static const char *last_value(const struct strings *words, const char *pattern)
{
    const char *value = NULL;
    for (size_t i = 0; i + 1 < words->count; i++)
        if (matches_any(words->items[i] + strspn(words->items[i], "-"), pattern))
            value = matches_any(words->items[i + 1], "true 1")    ? "true"
                    : matches_any(words->items[i + 1], "false 0") ? "false"
                                                                  : value;
    return value;
}

void nvcc_unwrap_arithmetic(struct command *cmd)
{
    static const struct {
        const char *name, *pattern;
    } options[] = {
        {"fmad", "fmad"}, {"ftz", "ftz"}, {"prec-div", "prec[-_]div"}, {"prec-sqrt", "prec[-_]sqrt"}};
    struct strings words = {0}, unwrapped = {0};
    for (size_t i = 0, count; i < cmd->count; i++) {
        const char *wrapped = wrapped_at(cmd, i, &count);
        if (wrapped)
            strings_append(&words, text_split(wrapped, LIST_SEPARATORS "=").items);
    }
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(options) && words.count; i++) {
        const char *value = last_value(&words, options[i].pattern);
        found |= value != NULL;
        /* ptxas cannot fuse what nvcc's own --fmad=false has kept apart, so its `true` overrides nothing. */
        if (value && !(equal(options[i].name, "fmad") && equal(value, "true")))
            strings_add(&unwrapped, format("--%s=%s", options[i].name, value));
    }
    for (size_t i = 0, count; found && i < cmd->count;)
        i = wrapped_at(cmd, i, &count) ? command_splice(cmd, i, count, &(struct strings){0}) : i + 1;
    for_each_string (option, unwrapped)
        command_add(cmd, "%s", option);
}
