#include "config/rule_file.h"

#include "base/message.h"
#include "command/target_id.h"
#include "config/pattern.h"

#define ID_SEPARATORS " :.\"'_"
#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

struct parse {
    struct rule *rule;
    struct table *table;
    struct strings symptoms;
    struct clause *clauses;
    struct row *rows;
    size_t clause_capacity, row_capacity;
    bool for_linker;

    /* The state of the section that is being read. */
    struct clause *clause;
    struct requirement *requirements;
    size_t requirement_capacity;
    struct strings additions, variables, keys_seen;
    const char *value, *place;
};

static unsigned bits_of(const struct parse *parse, const char *const *words, const unsigned *bits)
{
    unsigned all = 0;
    for_each_string (item, ini_items(parse->value))
        all |= bits[require_word(item, words, parse->place)];
    return all;
}

static void read_tool(struct parse *parse)
{
    static const char *const words[] = {"hipcc", "hip-clang", "clang", "cc", "lld", "hiprtc", NULL};
    static const unsigned bits[] = {TOOL_HIPCC,   TOOL_HIP_CLANG, TOOL_CLANG,
                                    TOOL_HOST_CC, TOOL_LLD,       TOOL_HIPRTC};
    parse->clause->tools = bits_of(parse, words, bits);
}

static void read_stage(struct parse *parse)
{
    static const char *const words[] = {"preprocess", "compile", "link", "device", NULL};
    static const unsigned bits[] = {AT_PREPROCESS, AT_COMPILE, AT_LINK, AT_DEVICE};
    parse->clause->stages = bits_of(parse, words, bits);
}

static void read_language(struct parse *parse)
{
    static const char *const words[] = {"hip", "c", "c++", NULL};
    static const unsigned bits[] = {1U << LANGUAGE_HIP, 1U << LANGUAGE_C, 1U << LANGUAGE_CXX};
    parse->clause->languages = bits_of(parse, words, bits);
}

static void read_arch(struct parse *parse)
{
    struct strings archs = {0};
    for_each_string (item, target_families_expand(ini_items(text_lower(parse->value)))) {
        struct target_id id;
        if (target_id_parse(item, &id))
            strings_add(&archs, target_id_text(&id));
        else if (target_id_is_conceivable(item) ||
                 (strpbrk(item, "*?[") && (after_prefix(item, "gfx") || *item == '*')))
            strings_add(&archs, item);
        else
            fail(EXIT_USAGE, "%s: '%s' is not a target id; did you mean '%s'?", parse->place, item,
                 target_id_nearest(item));
    }
    parse->clause->archs = strings_join(&archs, " ");
}

static const char *version_of(const struct parse *parse)
{
    const char *version = ini_word(parse->value);
    struct strings parts = text_split(version, ".");
    if (!parts.count || version[strspn(version, DIGITS ".")] || !equal(version, strings_join(&parts, ".")))
        fail(EXIT_USAGE, "%s: '%s' is not a version such as 19 or 6.4", parse->place, parse->value);
    return version;
}

static void read_min_clang(struct parse *parse)
{
    parse->clause->clang.least = version_of(parse);
}

static void read_max_clang(struct parse *parse)
{
    parse->clause->clang.most = version_of(parse);
}

static void read_min_rocm(struct parse *parse)
{
    parse->clause->rocm.least = version_of(parse);
}

static void read_max_rocm(struct parse *parse)
{
    parse->clause->rocm.most = version_of(parse);
}

static struct strings words_of(const struct parse *parse)
{
    struct strings words = rule_words(parse->value, parse->place);
    if (!words.count)
        fail(EXIT_USAGE, "%s: this line has no value", parse->place);
    return words;
}

static void add_requirement(struct parse *parse, bool unless)
{
    struct strings words = words_of(parse);
    struct patterns patterns = patterns_of(&words, parse->for_linker, parse->place);
    size_t at = parse->clause->requirement_count++;
    parse->clause->requirements = parse->requirements =
        alloc_reserve(parse->requirements, &parse->requirement_capacity, at + 1, sizeof *parse->requirements);
    parse->requirements[at] = (struct requirement){patterns.items, patterns.count, unless};
}

static void read_argument(struct parse *parse)
{
    add_requirement(parse, false);
}

static void read_unless(struct parse *parse)
{
    add_requirement(parse, true);
}

static void add_rows(struct parse *parse, const struct strings *words, const char *const *replacement)
{
    struct table *table = parse->table;
    struct patterns patterns = patterns_of(words, parse->for_linker, parse->place);
    size_t needed = table->row_count + patterns.count;
    if (needed > RULE_PATTERN_LIMIT)
        fail(EXIT_USAGE, "%s: more than the limit of %d patterns in one rule", parse->place,
             RULE_PATTERN_LIMIT);
    table->rows = parse->rows = alloc_reserve(parse->rows, &parse->row_capacity, needed, sizeof *parse->rows);
    for (size_t i = 0; i < patterns.count; i++)
        parse->rows[table->row_count++] =
            (struct row){patterns.items[i], replacement, (uint16_t)(table->clause_count - 1), 0};
}

static void read_drop(struct parse *parse)
{
    static const char *const nothing[] = {NULL};
    struct strings words = words_of(parse);
    add_rows(parse, &words, nothing);
}

static void read_keep(struct parse *parse)
{
    static const char *const itself[] = {PLACEHOLDER_MATCH, NULL};
    struct strings words = words_of(parse);
    add_rows(parse, &words, itself);
}

static void read_replace(struct parse *parse)
{
    struct strings words = words_of(parse);
    struct mapping mapping = mapping_of(&words, parse->place);
    size_t first = parse->table->row_count;
    add_rows(parse, &mapping.old, mapping.new.items);
    /* `--threads 4 => -j4` would replace each of the two words. */
    for (const struct row *row = parse->rows + first + 1; row < parse->rows + parse->table->row_count; row++)
        if (*row[-1].pattern.name == '-' && *row->pattern.name != '-')
            fail(EXIT_USAGE, "%s: if '%s' is the value of %s, write it in <>", parse->place,
                 row->pattern.name, row[-1].pattern.name);
}

static void read_add(struct parse *parse)
{
    for_each_string (word, words_of(parse))
        strings_add(&parse->additions, word);
    parse->clause->additions = parse->additions.items;
}

static const char *variable_name(const char *name, const char *place)
{
    if (!*name || strchr(DIGITS, *name) || name[strspn(text_lower(name), LOWER_CASE DIGITS "_")])
        fail(EXIT_USAGE, "%s: '%s' is not the name of a variable", place, name);
    if (equal(name, APPENDED_FLAGS_VARIABLE))
        fail(EXIT_USAGE, "%s: the flags in %s count as arguments; use add, drop or replace", place, name);
    return name;
}

const char *variable_assignment(const char *key, const char *value, const char *place)
{
    const char *entry = ini_unquoted(value), *equals = strchr(entry, '=');
    if (!equals)
        fail(EXIT_USAGE, "%s: expected '%s = NAME=VALUE'", place, key);
    const char *name = variable_name(text_trim(text_copy(entry, (size_t)(equals - entry))), place);
    return format("%s=%s", name, ini_text(text_trim(equals + 1)));
}

static void add_variable(struct parse *parse, const char *entry)
{
    strings_add(&parse->variables, entry);
    parse->clause->variables = parse->variables.items;
}

static void read_setenv(struct parse *parse)
{
    add_variable(parse, variable_assignment("setenv", parse->value, parse->place));
}

static void read_unsetenv(struct parse *parse)
{
    for_each_string (name, ini_items(parse->value))
        add_variable(parse, variable_name(name, parse->place));
}

static void read_reason(struct parse *parse)
{
    parse->rule->reason = ini_unquoted(parse->value);
}

static void read_cure(struct parse *parse)
{
    parse->rule->cure = ini_unquoted(parse->value);
}

static void read_risk(struct parse *parse)
{
    parse->rule->risk = ini_unquoted(parse->value);
}

static void read_link(struct parse *parse)
{
    parse->rule->link = ini_text(parse->value);
}

static void read_symptom(struct parse *parse)
{
    strings_add(&parse->symptoms, parse->value);
    parse->rule->symptoms = parse->symptoms.items;
}

static void read_opt_in(struct parse *parse)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    parse->rule->opt_in = require_word(ini_word(parse->value), words, parse->place) % 2;
}

static void read_phase(struct parse *parse)
{
    static const char *const words[] = {"environment", "foreign", "flags", "site", NULL};
    static const enum phase phases[] = {PHASE_ENVIRONMENT, PHASE_FOREIGN, PHASE_FLAGS, PHASE_SITE};
    parse->table->phase = phases[require_word(ini_word(parse->value), words, parse->place)];
}

enum {
    REPEATS = 1 << 0,
    WHOLE_RULE = 1 << 1, /* not for a [when] */
    ACTS = 1 << 2,
};

static const struct key {
    const char *name;
    void (*read)(struct parse *parse);
    unsigned traits;
} keys[] = {
    {"reason", read_reason, WHOLE_RULE},
    {"cure", read_cure, WHOLE_RULE},
    {"risk", read_risk, WHOLE_RULE},
    {"link", read_link, WHOLE_RULE},
    {"symptom", read_symptom, WHOLE_RULE | REPEATS},
    {"opt-in", read_opt_in, WHOLE_RULE},
    {"phase", read_phase, WHOLE_RULE},
    {"tool", read_tool, 0},
    {"stage", read_stage, 0},
    {"language", read_language, 0},
    {"arch", read_arch, 0},
    {"min-clang", read_min_clang, 0},
    {"max-clang", read_max_clang, 0},
    {"min-rocm", read_min_rocm, 0},
    {"max-rocm", read_max_rocm, 0},
    {"argument", read_argument, REPEATS},
    {"unless", read_unless, REPEATS},
    {"add", read_add, ACTS | REPEATS},
    {"drop", read_drop, ACTS | REPEATS},
    {"keep", read_keep, REPEATS},
    {"replace", read_replace, ACTS | REPEATS},
    {"setenv", read_setenv, ACTS | REPEATS},
    {"unsetenv", read_unsetenv, ACTS | REPEATS},
};

/* True if the line is an action. */
static bool read_line(struct parse *parse, const struct ini_entry *entry)
{
    const char *names[COUNT_OF(keys) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        names[i] = keys[i].name;
    const struct key *key = &keys[require_word(entry->key, names, entry->place)];
    if (key->traits & WHOLE_RULE && parse->clause != parse->clauses)
        fail(EXIT_USAGE, "%s: '%s' belongs under [rule %s], before any [when]", entry->place, key->name,
             parse->rule->id);
    if (strings_has(&parse->keys_seen, key->name))
        fail(EXIT_USAGE, "%s: '%s' is given twice in this section", entry->place, key->name);
    if (!*entry->value || (!(key->traits & WHOLE_RULE) && !*ini_word(entry->value)))
        fail(EXIT_USAGE, "%s: '%s' has no value", entry->place, key->name);
    if (!(key->traits & REPEATS))
        strings_add(&parse->keys_seen, key->name);
    parse->value = entry->value;
    parse->place = entry->place;
    key->read(parse);
    return key->traits & ACTS;
}

/* Patterns are parsed with the options of the section's tool, and the `tool` line may come after them. */
static void note_linker(struct parse *parse, const struct ini_entry *heading)
{
    parse->for_linker = parse->clauses[0].tools == TOOL_LLD;
    for (const struct ini_entry *entry = heading->next; entry && entry->key; entry = entry->next)
        if (equal(entry->key, "tool"))
            parse->for_linker = equal(text_lower(ini_word(entry->value)), "lld");
}

/* True if the section has an action. */
static bool read_section(struct parse *parse, const struct ini_entry **entry)
{
    struct table *table = parse->table;
    if (table->clause_count > RULE_CLAUSE_LIMIT)
        fail(EXIT_USAGE, "%s: more than the limit of %d [when] sections in one rule", (*entry)->place,
             RULE_CLAUSE_LIMIT);
    table->clauses = parse->clauses = alloc_reserve(parse->clauses, &parse->clause_capacity,
                                                    table->clause_count + 1, sizeof *parse->clauses);
    parse->clause = &parse->clauses[table->clause_count++];
    parse->requirements = NULL;
    parse->requirement_capacity = 0;
    parse->additions = parse->variables = parse->keys_seen = (struct strings){0};
    note_linker(parse, *entry);
    bool acts = false;
    for (*entry = (*entry)->next; *entry && (*entry)->key; *entry = (*entry)->next)
        acts |= read_line(parse, *entry);
    return acts;
}

static void set_rule_tools(struct parse *parse)
{
    unsigned *tools = &parse->clauses[0].tools;
    if (!*tools)
        *tools = TOOL_HIPCC | TOOL_HIP_CLANG;
    parse->rule->tools = (*tools & ~TOOL_HIP_CLANG) | (*tools & TOOL_HIP_CLANG ? TOOL_CLANG : 0);
}

static const char *id_of(const struct ini_entry *heading)
{
    struct strings words = text_split(heading->section + strlen("rule"), ID_SEPARATORS);
    const char *id = strings_join(&words, "-");
    if (!*id || *id == '-' || id[strspn(id, LOWER_CASE DIGITS "-")] || strlen(id) > RULE_ID_LIMIT)
        fail(EXIT_USAGE, "%s: expected [rule ID], with an id of up to %d letters, digits and hyphens",
             heading->place, RULE_ID_LIMIT);
    return id;
}

bool starts_rule(const struct ini_entry *entry)
{
    const char *rest = entry->key ? NULL : after_prefix(entry->section, "rule");
    return rest && strchr(ID_SEPARATORS, *rest);
}

struct rule *rule_parse(const struct ini_entry **entry)
{
    struct rule *rule = alloc(sizeof *rule);
    struct parse parse = {.rule = rule, .table = alloc(sizeof *parse.table)};
    *rule = (struct rule){.id = id_of(*entry), .table = parse.table, .place = (*entry)->place};
    parse.table->phase = PHASE_SITE;
    bool acts = read_section(&parse, entry);
    if (!rule->reason || !*rule->reason)
        fail(EXIT_USAGE, "%s: rule '%s' needs a line 'reason = ...', which goes into the log", rule->place,
             rule->id);
    set_rule_tools(&parse);
    const char *idle = acts ? NULL : rule->place;
    while (*entry && equal((*entry)->section, "when")) {
        const char *place = (*entry)->place;
        idle = read_section(&parse, entry) ? NULL : place;
        if (idle)
            break;
        unsigned reach = rule->tools | (rule->tools & TOOL_CLANG ? TOOL_HIP_CLANG : 0);
        if (parse.clause->tools & ~reach)
            fail(EXIT_USAGE, "%s: this section names a tool that the 'tool' of its rule leaves out", place);
    }
    if (idle)
        fail(EXIT_USAGE, "%s: this section does nothing; give it add, drop, replace, setenv or unsetenv",
             idle);
    chain_rows(parse.table, parse.rows);
    return rule;
}
