#include "engine/table_rule.h"

#include "base/environment.h"
#include "command/openmp.h"
#include "command/splice.h"
#include "config/settings.h"
#include "engine/table_additions.h"
#include "inspect/archs.h"
#include "toolchain/toolchain.h"

#include <fnmatch.h>
#include <stdlib.h>

struct match {
    size_t index, count;
    const char *value;
};

static bool glob_matches(const char *glob, const char *text)
{
    return fnmatch(glob, text, FNM_NOESCAPE) == 0;
}

static inline bool starts_like(const char *text, const struct pattern *pattern)
{
    for (unsigned i = 0; i < pattern->literal; i++)
        if (text[i] != pattern->name[i])
            return false;
    return true;
}

/* For an argument that starts like the pattern. */
static bool matches_at(const struct command *cmd, size_t index, const struct pattern *pattern,
                       struct match *match)
{
    const struct arg *arg = &cmd->args[index];
    if (arg->role == ROLE_VALUE)
        return false;
    *match = (struct match){index, 1 + arg->values, arg->text + pattern->literal};
    if (pattern->value) {
        const char *value = command_value_of(cmd, index, pattern->name, &match->count);
        if (!value || !glob_matches(pattern->value, value))
            return false;
        match->value = value + pattern->skipped;
        return true;
    }
    if (arg->values)
        match->value = command_value(cmd, index);
    return index + match->count <= cmd->count && glob_matches(pattern->name, arg->text);
}

static unsigned stages_of(const struct command *cmd)
{
    enum stage stage = cmd->outline.stage;
    bool compiles = stage == STAGE_COMPILE || (stage == STAGE_LINK && command_compiles_source(cmd));
    bool for_device = command_has_device_pass(cmd) || command_links_device_code(cmd) ||
                      (command_compiles_source(cmd) && command_offloads_openmp(cmd));
    return (stage == STAGE_PREPROCESS ? AT_PREPROCESS : 0) | (compiles ? AT_COMPILE : 0) |
           (stage == STAGE_LINK ? AT_LINK : 0) | (for_device ? AT_DEVICE : 0);
}

/* The conditions that cost nothing. */
static bool fits_outline(const struct command *cmd, const struct clause *clause)
{
    unsigned tools = cmd->tool | (cmd->tool == TOOL_CLANG && command_concerns_hip(cmd) ? TOOL_HIP_CLANG : 0);
    return (!clause->tools || clause->tools & tools) &&
           (!clause->stages || clause->stages & stages_of(cmd)) &&
           (!clause->languages || clause->languages & cmd->outline.languages);
}

static bool has_argument(const struct command *cmd, const struct requirement *requirement)
{
    struct match match;
    for (size_t i = 0; i < cmd->count; i++)
        for (size_t j = 0; j < requirement->count; j++)
            if (starts_like(cmd->args[i].text, &requirement->patterns[j]) &&
                matches_at(cmd, i, &requirement->patterns[j], &match))
                return true;
    return false;
}

static bool has_arch(const struct command *cmd, const char *globs)
{
    for_each_string (id, command_archs(cmd))
        if (matches_any(id, globs) || matches_any(text_copy(id, strcspn(id, ":")), globs))
            return true;
    return false;
}

/* Only the parts that BOUND has are compared, so 17.0.6 equals 17. */
static int compare_version(const char *version, const char *bound)
{
    for (char *after_own, *after_bound;; version = after_own + (*after_own == '.'), bound = after_bound + 1) {
        unsigned long own = strtoul(version, &after_own, 10), wanted = strtoul(bound, &after_bound, 10);
        if (own != wanted || !*after_bound)
            return (own > wanted) - (own < wanted);
    }
}

static bool is_in_range(const char *version, const struct version_range *range)
{
    return version && (!range->least || compare_version(version, range->least) >= 0) &&
           (!range->most || compare_version(version, range->most) <= 0);
}

static bool holds(struct command *cmd, const struct clause *clause)
{
    for (size_t i = 0; i < clause->requirement_count; i++)
        if (has_argument(cmd, &clause->requirements[i]) == clause->requirements[i].unless)
            return false;
    if (clause->archs && !has_arch(cmd, clause->archs))
        return false;
    const struct version_range *clang = &clause->clang, *rocm = &clause->rocm;
    if ((clang->least || clang->most) && !is_in_range(toolchain_of(cmd)->clang_version, clang))
        return false;
    return !(rocm->least || rocm->most) || is_in_range(toolchain_of(cmd)->hip_version, rocm);
}

static const char *filled(const char *word, const char *placeholder, const char *value)
{
    struct buffer text = {0};
    for (const char *found; (found = strstr(word, placeholder)); word = found + strlen(placeholder))
        buffer_printf(&text, "%.*s%s", (int)(found - word), word, value);
    buffer_add_text(&text, word);
    return text.data;
}

static void add_replacement(const struct command *cmd, const struct row *row, const struct match *match,
                            const char *placeholder, const char *value, struct strings *words)
{
    for (const char *const *word = row->replacement; *word; word++)
        if (!equal(*word, PLACEHOLDER_MATCH))
            strings_add(words, filled(*word, placeholder, value));
        else
            for (size_t i = 0; i < match->count; i++)
                strings_add(words, cmd->args[match->index + i].text);
}

static struct strings replacement_for(const struct command *cmd, const struct row *row,
                                      const struct match *match)
{
    struct strings words = {0};
    if (!uses_placeholder(row->replacement, PLACEHOLDER_ITEM))
        add_replacement(cmd, row, match, PLACEHOLDER_VALUE, match->value, &words);
    else
        for_each_string (item, text_split(match->value, ","))
            add_replacement(cmd, row, match, PLACEHOLDER_ITEM, item, &words);
    return words;
}

/* A replacement that holds its own pattern must not grow when the rule runs again. */
static bool is_in_place(const struct command *cmd, const struct match *match, const struct strings *words)
{
    for (size_t before = 0; before <= match->index && before + match->count <= words->count; before++)
        if (words_stand_at(cmd, match->index - before, words->items, words->count))
            return true;
    return false;
}

static bool names_a_pass(const struct strings *words)
{
    for_each_string (word, *words)
        if (after_prefix(word, "-Xarch_"))
            return true;
    return false;
}

/* False if the row leaves its match as it is. An -Xarch_ goes with its option, and before each new one. */
static bool plan_edit(const struct command *cmd, const struct row *row, struct match *match,
                      struct strings *words)
{
    struct strings bare = *words = replacement_for(cmd, row, match);
    if (cmd->args[match->index].pass != PASS_ALL) {
        if (names_a_pass(&bare))
            return false; /* the user has chosen one */
        match->index--;
        match->count++;
        *words = (struct strings){0};
        for_each_string (word, bare) {
            strings_add(words, cmd->args[match->index].text);
            strings_add(words, word);
        }
    }
    return !is_in_place(cmd, match, words);
}

/* The next row after AFTER, or the first if that is NULL, to match the argument at INDEX. */
static inline const struct row *next_match(const struct command *cmd, const struct table *table, size_t index,
                                           const struct row *after, struct match *match)
{
    const char *text = cmd->args[index].text;
    if (!table->rows || !(table->initials & initial_bit(text)))
        return NULL;
    for (unsigned link = after ? after->next : table->chains[table_chain_of(table, text)]; link;) {
        const struct row *row = &table->rows[link - 1];
        if (starts_like(text, &row->pattern) && matches_at(cmd, index, &row->pattern, match))
            return row;
        link = row->next;
    }
    return NULL;
}

/* The first row of CLAUSE to match at or after FROM. */
static const struct row *find_row(const struct command *cmd, const struct table *table,
                                  const struct clause *clause, size_t from, struct match *match)
{
    for (size_t i = from; i < cmd->count; i++)
        for (const struct row *row = NULL; (row = next_match(cmd, table, i, row, match));)
            if (clause == &table->clauses[row->clause])
                return row;
    return NULL;
}

static void set_variables(struct command *cmd, const char *const *entries)
{
    for (; entries && *entries; entries++) {
        size_t length = strcspn(*entries, "=");
        const char *name = text_copy(*entries, length), *old = env_lookup(&cmd->env, name);
        const char *value = (*entries)[length] ? *entries + length + 1 : NULL;
        if (value ? !equal(old, value) : old != NULL)
            command_setenv(cmd, name, value);
    }
}

static bool acts_unmatched(const struct clause *clause)
{
    return clause->additions || clause->variables;
}

static void apply_clause(struct command *cmd, const struct table *table, const struct clause *clause)
{
    struct match match;
    if (!fits_outline(cmd, clause))
        return;
    const struct row *row = find_row(cmd, table, clause, 0, &match);
    if ((!row && !acts_unmatched(clause)) || (clause != table->clauses && !holds(cmd, clause)))
        return;
    for (size_t next; row; row = find_row(cmd, table, clause, next, &match)) {
        struct strings words;
        bool changes = plan_edit(cmd, row, &match, &words);
        next = changes ? command_splice(cmd, match.index, match.count, &words) : match.index + match.count;
    }
    add_unless_in_effect(cmd, table, clause);
    set_variables(cmd, clause->variables);
}

/* One pass over the arguments, which is all that most commands cost. */
static bool may_act(const struct command *cmd, const struct table *table)
{
    struct match match;
    struct strings words;
    for (size_t i = 0; i < table->clause_count; i++)
        if (acts_unmatched(&table->clauses[i]))
            return true;
    for (size_t i = 0; i < cmd->count; i++)
        for (const struct row *row = NULL; (row = next_match(cmd, table, i, row, &match));)
            if (plan_edit(cmd, row, &match, &words))
                return true;
    return false;
}

void table_apply(struct command *cmd, const struct table *table)
{
    if (!fits_outline(cmd, table->clauses) || !may_act(cmd, table) || !holds(cmd, table->clauses))
        return;
    for (size_t i = 0; i < table->clause_count; i++)
        apply_clause(cmd, table, &table->clauses[i]);
}
