#include "base/files.h"
#include "command/nvcc_options.h"
#include "command/splice.h"
#include "config/settings.h"
#include "engine/engine.h"
#include "inspect/sources/tokens.h"
#include "toolchain/dry_run.h"

#include <ctype.h>

/* nvcc parts LIST at the commas that no double quote or backslash guards. The quotes stay. */
static struct strings items_of(const char *list)
{
    struct strings items = {0};
    struct buffer item = {0};
    bool quoted = false;
    for (const char *at = list;; at++) {
        if (*at == '\\' && at[1]) {
            buffer_add(&item, at[1] == ',' ? at + 1 : at, at[1] == ',' ? 1 : 2);
            at++;
        } else if (*at && (quoted || *at != ',')) {
            quoted ^= *at == '"';
            if (item.size || *at != ' ')
                buffer_add(&item, at, 1);
        } else {
            if (item.size)
                strings_add(&items, buffer_text(&item));
            if (!*at)
                return items;
            item = (struct buffer){0};
        }
    }
}

static bool is_macro(const char *item)
{
    size_t length = identifier_length(item);
    return length && !isdigit((unsigned char)*item) &&
           (!item[length] || item[length] == '=' || (item[length] == '(' && strchr(item, ')')));
}

static bool names_macros(const struct arg *arg)
{
    return arg->option == OPT_DEFINE || arg->option == OPT_UNDEFINE;
}

/* What nvcc makes of the option at INDEX; empty if that is no list. -DSIZES=1,2 and a path that exists were
 * not written for nvcc, which cannot use them. */
static struct strings parted(const struct command *cmd, size_t index)
{
    const struct arg *arg = &cmd->args[index];
    struct strings words = {0};
    bool names_paths = arg->option == OPT_INCLUDE_DIR || arg->option == OPT_ISYSTEM ||
                       arg->option == OPT_FORCED_INCLUDE || arg->option == OPT_LIBRARY_DIR ||
                       arg->option == OPT_LIBRARY;
    if (arg->role != ROLE_OPTION || arg->pass != PASS_ALL || !(names_paths || names_macros(arg)))
        return words;
    const char *list = command_value(cmd, index);
    if (!strchr(list, ',') || (names_paths && path_exists(list)))
        return words;
    /* nvcc-flags parts the plain lists after a `=`. */
    if (*list == '=' && (names_paths || !strpbrk(list, "\\\"")))
        return words;
    for_each_string (item, items_of(list + (*list == '='))) {
        if (names_macros(arg) && !is_macro(item))
            return (struct strings){0};
        if (arg->values)
            strings_add(&words, arg->text);
        strings_add(&words, arg->values ? item : format("%.*s%s", (int)(list - arg->text), arg->text, item));
    }
    return words;
}

/* Some of nvcc's flags pass as clang's. With only those the command works, and its commas are clang's. */
static bool fails_on_nvcc_flags(struct command *cmd)
{
    struct command *trial = command_copy(cmd);
    strings_add(&trial->withheld, "nvcc-lists");
    engine_run_phases(trial, PHASE_FOREIGN, PHASE_FOREIGN);
    struct strings translated = {0}, flags = {0};
    for (const struct change *change = trial->changes; change; change = change->next) {
        const struct rule *rule = registry_find(&cmd->settings->registry, change->rule);
        if (!rule || !rule->guard.translates_nvcc || !change->old)
            continue;
        /* The driver passes -D=A on, and only the preprocessor rejects it. */
        if (equal(change->rule, "nvcc-options-file") || matches_any(change->old, "-[DU]=*"))
            return true;
        strings_add(&translated, change->old);
    }
    for (size_t i = 0; i < cmd->count; i += 1 + cmd->args[i].values) {
        size_t last = i + cmd->args[i].values;
        if (last < cmd->count &&
            (strings_has(&translated, cmd->args[i].text) || strings_has(&translated, cmd->args[last].text)))
            for (size_t j = i; j <= last; j++)
                strings_add(&flags, cmd->args[j].text);
    }
    if (!flags.count || !toolchain_of(cmd)->clang)
        return false;
    struct strings query = strings_of(ARGS("-###", "-c", "-x", "c++", "/dev/null"));
    strings_append(&query, flags.items);
    struct answer answer = toolchain_ask(cmd, toolchain_of(cmd)->clang, query.items);
    return answer.known && driver_errors(answer.err);
}

static void part_lists(struct command *cmd)
{
    bool is_for_nvcc = equal(cmd->name, NVCC_NAME);
    if (!command_concerns_hip(cmd) || cmd->outline.lacks_value)
        return;
    for (size_t i = 0; i < cmd->count;) {
        struct strings words = parted(cmd, i);
        if (words.count && !is_for_nvcc) {
            if (!rule_is_on(cmd->settings, registry_find(&cmd->settings->registry, "nvcc-flags")))
                return;
            is_for_nvcc = fails_on_nvcc_flags(cmd);
        }
        i = words.count && is_for_nvcc ? command_splice(cmd, i, 1 + cmd->args[i].values, &words) : i + 1;
    }
}

RULE(nvcc_lists) = {
    .id = "nvcc-lists",
    .tools = TOOL_HIP_COMPILERS,
    .guard = {.parts_macro_lists = true},
    .apply = part_lists,
    .reason = "nvcc reads -DA=1,B=1 as two macros, and clang reads it as one.",
    .cure = "Parts the lists of -D, -U, -I, -isystem, -include, -L and -l as nvcc does, if the command has "
            "a flag of nvcc that clang rejects. It is off while nvcc-flags is off.",
    .risk = "On such a command, a comma between names that belongs to a macro's value needs a backslash, "
            "as with nvcc. -DSIZES=1,2 and a path that exists stay whole.",
};
