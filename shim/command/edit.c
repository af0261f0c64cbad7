#include "command/edit.h"

#include "base/environment.h"
#include "base/hashtable.h"
#include "command/classify.h"

/* Keeps track of which response files still hold exactly their own arguments. */
static void update_response_file_ranges(struct command *cmd, const struct change *change)
{
    for (struct response_file *file = cmd->response_files; file; file = file->next) {
        bool is_before = change->index < file->first + (change->action == ACTION_ADD);
        if (is_before && change->action == ACTION_ADD)
            file->first++;
        else if (is_before && change->action == ACTION_DROP)
            file->first--;
        else if (!is_before && change->index < file->first + file->count)
            file->is_changed = true;
    }
}

static void record(struct command *cmd, struct change change)
{
    if (!change.name)
        update_response_file_ranges(cmd, &change);
    struct change *kept = alloc(sizeof *kept);
    *kept = change;
    kept->rule = cmd->rule;
    kept->reason = cmd->reason;
    DL_APPEND(cmd->changes, kept);
}

static void set_variable(struct command *cmd, const char *name, const char *value)
{
    const char *old = env_lookup(&cmd->env, name);
    record(cmd,
           (struct change){
               .action = value ? ACTION_SETENV : ACTION_UNSETENV, .name = name, .old = old, .new = value});
    env_set(&cmd->env, name, value);
}

/* Consecutive edits of the variable by one rule are logged as a single change. */
static void rewrite_appended_flags(struct command *cmd)
{
    const char *value = strings_join(&cmd->appended_text, " ");
    struct change *last = cmd->changes ? cmd->changes->prev : NULL;
    if (last && last->reason == cmd->reason && equal(last->name, APPENDED_FLAGS_VARIABLE)) {
        last->new = value;
        env_set(&cmd->env, APPENDED_FLAGS_VARIABLE, value);
    } else {
        set_variable(cmd, APPENDED_FLAGS_VARIABLE, value);
    }
}

/* Every change to an argument ends here: it is recorded, and the command is classified again. */
static void finish_change(struct command *cmd, bool on_line, struct change change)
{
    if (on_line)
        record(cmd, change);
    else
        rewrite_appended_flags(cmd);
    classify(cmd);
    /* The toolchain is looked up, and the sources are scanned, again only if what locates them has changed.
     */
    for (int side = 0; side < 2 && cmd->tool != TOOL_LLD; side++) {
        const char *text = side ? change.old : change.new;
        enum option option = text && text[0] == '-' && text[1] ? compiler_option(text).option : OPT_NONE;
        bool is_location = option >= OPT_FIRST_LOCATION && option <= OPT_LAST_LOCATION;
        if (is_location)
            cmd->toolchain = NULL;
        if (is_location || option == OPT_INCLUDE_DIR || option == OPT_ISYSTEM || option == OPT_IDIRAFTER)
            cmd->sources = NULL;
    }
}

static void insert(struct command *cmd, size_t index, bool on_line, const char *text)
{
    cmd->args = alloc_reserve(cmd->args, &cmd->capacity, cmd->count + 1, sizeof *cmd->args);
    memmove(cmd->args + index + 1, cmd->args + index, (cmd->count++ - index) * sizeof *cmd->args);
    cmd->args[index] = (struct arg){.text = text, .origin = ORIGIN_RULE};
    if (on_line) {
        cmd->argc++;
    } else {
        struct strings *typed = &cmd->appended_text;
        size_t at = index - cmd->argc;
        strings_add(typed, "");
        memmove(typed->items + at + 1, typed->items + at, (typed->count - 1 - at) * sizeof *typed->items);
        typed->items[at] = shell_quote(text);
    }
    finish_change(cmd, on_line, (struct change){.action = ACTION_ADD, .index = index, .new = text});
}

void command_because(struct command *cmd, const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    cmd->reason = format_values(pattern, values);
    va_end(values);
}

void command_add(struct command *cmd, const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    const char *text = format_values(pattern, values);
    va_end(values);
    size_t end_of_options = command_find(cmd, OPT_END_OF_OPTIONS, 0);
    insert(cmd, end_of_options < cmd->argc ? end_of_options : cmd->argc, true, text);
}

void command_insert(struct command *cmd, size_t index, const char *text)
{
    insert(cmd, index, index < cmd->argc || cmd->argc == cmd->count, text);
}

void command_replace(struct command *cmd, size_t index, const char *text)
{
    const char *old = cmd->args[index].text;
    cmd->args[index].text = text;
    if (index >= cmd->argc)
        cmd->appended_text.items[index - cmd->argc] = shell_quote(text);
    finish_change(cmd, index < cmd->argc,
                  (struct change){.action = ACTION_REPLACE, .index = index, .old = old, .new = text});
}

void command_drop(struct command *cmd, size_t index)
{
    const char *old = cmd->args[index].text;
    bool on_line = index < cmd->argc;
    memmove(cmd->args + index, cmd->args + index + 1, (--cmd->count - index) * sizeof *cmd->args);
    if (on_line)
        cmd->argc--;
    else
        strings_remove(&cmd->appended_text, index - cmd->argc);
    finish_change(cmd, on_line, (struct change){.action = ACTION_DROP, .index = index, .old = old});
}

size_t command_drop_option(struct command *cmd, size_t index)
{
    size_t first = index - (cmd->args[index].pass != PASS_ALL);
    for (size_t left = index + cmd->args[index].values + 1 - first; left && first < cmd->count; left--)
        command_drop(cmd, first);
    return first;
}

static void log_as_replaced_by_itself(struct command *cmd, size_t index)
{
    const char *text = cmd->args[index].text;
    record(cmd, (struct change){.action = ACTION_REPLACE, .index = index, .old = text, .new = text});
}

void command_shield(struct command *cmd, size_t index)
{
    cmd->args[index].shielded = true;
    log_as_replaced_by_itself(cmd, index);
}

void command_expand_response_files(struct command *cmd, size_t index)
{
    for (struct response_file *file = cmd->response_files; file; file = file->next)
        file->is_changed = true;
    log_as_replaced_by_itself(cmd, index);
}

void command_pack_long_line(struct command *cmd)
{
    cmd->packs_long_line = true;
    log_as_replaced_by_itself(cmd, 0);
}

void command_setenv(struct command *cmd, const char *name, const char *value)
{
    set_variable(cmd, name, value);
    cmd->toolchain = NULL;
}

void command_use_tool(struct command *cmd, const char *path)
{
    record(cmd, (struct change){.action = ACTION_TOOL, .name = cmd->name, .old = cmd->real, .new = path});
    cmd->real = path;
    cmd->toolchain = NULL;
}

void command_warn(struct command *cmd, const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    struct warning *warning = alloc(sizeof *warning);
    *warning = (struct warning){.rule = cmd->rule, .text = format_values(pattern, values)};
    va_end(values);
    DL_APPEND(cmd->warnings, warning);
}
