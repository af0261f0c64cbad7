#include "command/nvcc_options.h"
#include "command/splice.h"
#include "config/rule.h"
#include "config/settings.h"

/* nvcc-flags maps one value of each of these and drops the other, so it cannot let the last one win. */
static const char *const names[] = {"ftz", "fmad", "prec-div", "prec-sqrt", "default-stream"};

/* How many arguments from INDEX on make up the option NAME, with one dash or two; 0 for any other. */
static size_t length_at(const struct command *cmd, size_t index, const char *name)
{
    const struct arg *arg = &cmd->args[index];
    if (arg->option != OPT_OTHER || arg->pass != PASS_ALL)
        return 0;
    size_t dashes = strspn(arg->text, "-"), count;
    if (!after_prefix(arg->text + dashes, name))
        return 0;
    return command_value_of(cmd, index, format(dashes == 1 ? "-%s" : "--%s", name), &count) ? count : 0;
}

static void keep_last(struct command *cmd, const char *name)
{
    bool is_overridden = false;
    for (size_t i = cmd->outline.last[OPT_OTHER]; i-- > 0;) {
        size_t count = length_at(cmd, i, name);
        if (count && is_overridden)
            command_splice(cmd, i, count, &(struct strings){0});
        is_overridden |= count > 0;
    }
}

static void settle_values(struct command *cmd)
{
    const struct rule *mapper = registry_find(&cmd->settings->registry, "nvcc-flags");
    if (!command_concerns_hip(cmd) || !rule_is_on(cmd->settings, mapper))
        return;
    nvcc_unwrap_arithmetic(cmd);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        keep_last(cmd, names[i]);
}

RULE(nvcc_last_value) = {
    .id = "nvcc-last-value",
    .tools = TOOL_HIP_COMPILERS,
    .guard = {.translates_nvcc = true},
    .apply = settle_values,
    .reason = "For nvcc the last value of an option counts, and -Xptxas can set the arithmetic too.",
    .cure =
        "Leaves nvcc-flags one value each for -ftz, --fmad, --prec-div, --prec-sqrt and --default-stream, "
        "including those behind -Xptxas or -Xcicc. It is off while nvcc-flags is off.",
    .risk = "None known.",
};
