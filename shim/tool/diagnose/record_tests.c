#include "tool/diagnose/record_tests.h"

#include "inspect/sources/front_end.h"
#include "tool/diagnose/logged_command.h"

static const char *const keys[PART_COUNT] = {
    [PART_OWNER] = "in",        [PART_SOURCE_OWNER] = "source-in", [PART_CHAIN] = "through",
    [PART_MESSAGE] = "message", [PART_COMMAND] = "command",        [PART_LANGUAGE] = "compiled-as"};

struct strings *record_test_texts(struct record_tests *tests, const char *key)
{
    const char *negated = after_prefix(key, "not-");
    for (enum record_part part = 0; part < PART_COUNT; part++)
        if (equal(negated ? negated : key, keys[part]))
            return negated ? &tests->unwanted[part] : &tests->wanted[part];
    return NULL;
}

/* The compiler's own word counts first, since a command may have hidden its flags in a file. */
static const char *language_of(const struct step *step)
{
    if (step->has_device_pass || step->has_only_host_pass)
        return step->has_device_pass ? "hip" : "host";
    const struct command *cmd = logged_command_outline(step);
    if (!cmd || !command_compiles_source(cmd) || strstr(step->command.data, " @"))
        return "";
    return cmd->tool != TOOL_HOST_CC && command_compiles_hip(cmd) ? "hip" : "host";
}

static enum owner owner_of_source(const struct record *record)
{
    for_each_string (path, text_split(format("%s%s", record->chain.data, record->file.data), "\n"))
        if (is_source_name(path))
            return owner_of(path);
    const struct command *cmd = record->step ? logged_command_outline(record->step) : NULL;
    return cmd && command_compiles_source(cmd) && command_find_source(cmd, 0) < cmd->count
               ? owner_of(cmd->args[command_find_source(cmd, 0)].text)
               : OWNER_NONE;
}

static const char *part_of(const struct record *record, enum record_part part)
{
    if (part == PART_OWNER)
        return owner_names[record_owner(record)];
    if (!record)
        return "";
    if (part == PART_SOURCE_OWNER)
        return owner_names[owner_of_source(record)];
    if (part == PART_CHAIN)
        return format("%s%s", record->chain.data, record->file.data);
    if (part == PART_MESSAGE)
        return record->text.data;
    if (!record->step)
        return "";
    return part == PART_COMMAND ? record->step->command.data : language_of(record->step);
}

bool record_passes(const struct record_tests *tests, const struct record *record)
{
    bool passes = true;
    void *mark = alloc_mark();
    for (enum record_part part = 0; part < PART_COUNT && passes; part++) {
        const struct strings *wanted = &tests->wanted[part], *unwanted = &tests->unwanted[part];
        const char *text = wanted->count || unwanted->count ? part_of(record, part) : "";
        passes = (!wanted->count || symptoms_appear_in(wanted->items, text)) &&
                 !symptoms_appear_in(unwanted->items, text);
    }
    alloc_release(mark);
    return passes;
}

bool record_tests_demand_something(const struct record_tests *tests)
{
    for (enum record_part part = 0; part < PART_COUNT; part++)
        if (tests->wanted[part].count)
            return true;
    return false;
}

bool record_is_beyond_rule(const struct record *record, const struct rule *rule)
{
    if (!record || !record->file.size || !record->step || rule->tools & TOOL_BUILD)
        return false;
    void *mark = alloc_mark();
    const struct command *cmd = logged_command_outline(record->step);
    /* hipcc runs clang, and the log may show either. */
    bool is_beyond = cmd && !(rule->tools & (cmd->tool == TOOL_HOST_CC ? TOOL_HOST_CC : TOOL_HIP_COMPILERS));
    alloc_release(mark);
    return is_beyond;
}
