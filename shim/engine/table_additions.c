#include "engine/table_additions.h"

#include "command/edit.h"
#include "config/settings.h"

/* These pass words to another program, or act on the inputs after them. */
#define STARTS_GROUP "-Wl,* -Wa,* -Wp,* -Xlinker -Xclang -Xassembler -Xpreprocessor -Xoffload-linker* -x*"

bool words_stand_at(const struct command *cmd, size_t index, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (index + i >= cmd->count || !equal(cmd->args[index + i].text, words[i]))
            return false;
    return true;
}

/* How many of WORDS go together: an option and its value, or all if their order has a meaning. */
static size_t group_length(const struct command *cmd, const char *const *words)
{
    if (words[0][0] != '-' || !words[0][1] || !words[1])
        return 1;
    if (cmd->tool == TOOL_LLD || matches_any(words[0], STARTS_GROUP))
        return strings_of(words).count;
    return compiler_option(words[0]).values || words[1][0] != '-' ? 2 : 1;
}

/* What the flags that may override each other have in common, or NULL for one that only accumulates. Only the
 * compiler knows that -Ofast undoes -fno-fast-math, so the families are wide: a repeated flag does no harm.
 */
static const char *family_of(const char *word, const char *next)
{
    if (matches_any(word, "-D* -U*")) {
        const char *macro = word[2] || !next ? word + 2 : next;
        return format("-D%.*s", (int)strcspn(macro, "=("), macro);
    }
    if (matches_any(word, STARTS_GROUP " -mllvm* -f*plugin*") || compiler_option(word).values)
        return NULL;
    if (matches_any(word, "-[fO]*"))
        return "-f";
    if (matches_any(word, "-[gmW]*"))
        return text_copy(word, 2);
    const char *name = after_prefix(word, "--no-") ? word + strlen("--no-") : word + strspn(word, "-");
    if (name == word)
        return NULL;
    return after_prefix(name, "offload-arch=") ? name : text_copy(name, strcspn(name, "="));
}

static void append_additions(struct strings *words, const struct table *table, const struct clause *first)
{
    for (const struct clause *clause = first; clause < table->clauses + table->clause_count; clause++)
        if (clause->additions)
            strings_append(words, clause->additions);
}

/* What the sections and rules after CLAUSE may add. */
static struct strings later_additions(const struct command *cmd, const struct table *table,
                                      const struct clause *clause)
{
    const struct registry *registry = &cmd->settings->registry;
    struct strings words = {0};
    append_additions(&words, table, clause + 1);
    for (size_t i = registry->count; i-- > 0 && registry->rules[i]->table != table;)
        if (registry->rules[i]->table && rule_is_on(cmd->settings, registry->rules[i]))
            append_additions(&words, registry->rules[i]->table, registry->rules[i]->table->clauses);
    return words;
}

/* A flag in MEANT_TO_FOLLOW overrides nothing, or else two additions would overtake each other for ever. */
static bool is_overridden(const struct command *cmd, size_t index, size_t from,
                          const struct strings *meant_to_follow)
{
    const char *family = family_of(cmd->args[index].text, command_value(cmd, index));
    for (size_t i = from; family && i < cmd->argc; i++)
        if (cmd->args[i].role == ROLE_OPTION && !strings_has(meant_to_follow, cmd->args[i].text) &&
            equal(family, family_of(cmd->args[i].text, command_value(cmd, i))))
            return true;
    return false;
}

static bool is_in_effect(const struct command *cmd, const char *const *words, size_t count,
                         const struct strings *later)
{
    for (size_t start = cmd->count; start-- > 0;) {
        const struct arg *arg = &cmd->args[start];
        if (arg->role == ROLE_VALUE || arg->pass != PASS_ALL || !words_stand_at(cmd, start, words, count))
            continue;
        struct strings meant_to_follow = strings_of(words + count);
        strings_append(&meant_to_follow, later->items);
        for (size_t i = start; i < start + count; i++)
            if (cmd->args[i].role == ROLE_OPTION && is_overridden(cmd, i, start + count, &meant_to_follow))
                return false;
        return true;
    }
    return false;
}

void add_unless_in_effect(struct command *cmd, const struct table *table, const struct clause *clause)
{
    if (!clause->additions)
        return;
    struct strings later = later_additions(cmd, table, clause);
    size_t count;
    for (const char *const *words = clause->additions; *words; words += count) {
        count = group_length(cmd, words);
        bool is_needed = !is_in_effect(cmd, words, count, &later);
        for (size_t i = 0; i < count && is_needed; i++)
            command_add(cmd, "%s", words[i]);
    }
}
