#include "tool/diagnose/knowledge.h"

#include "base/hashtable.h"
#include "base/message.h"
#include "tool/diagnose/spellings.h"

static const char *const line_kinds[] = {
    [LINE_ERROR] = "error",       [LINE_SUMMARY] = "summary", [LINE_NOT_ERROR] = "not-error",
    [LINE_HARMLESS] = "harmless", [LINE_SHIM] = "hipshim",    NULL};

static const char *const precedences[] = {
    [PRECEDENCE_NORMAL] = "normal",     [PRECEDENCE_GENERAL] = "general",   [PRECEDENCE_ALONE] = "alone",
    [PRECEDENCE_IN_ERROR] = "in-error", [PRECEDENCE_NO_ERROR] = "no-error", NULL};

enum section_kind {
    SECTION_FAULT,
    SECTION_ALSO,
    SECTION_LINES,
    SECTION_LIST,
    SECTION_WORDING
};

static const char *const section_kinds[] = {"fault", "also", "lines", "list", "wording", NULL};

/* The files mean the built-in rule, also where a site's rule has the same id. */
struct cause *knowledge_cause(const struct knowledge *knowledge, const char *id)
{
    struct cause *found = NULL;
    for (struct cause *cause = knowledge->causes; cause; cause = cause->next)
        if (equal(cause->id, id) && (!found || (cause->rule && !cause->rule->place)))
            found = cause;
    return found;
}

static struct cause *add_cause(struct knowledge *knowledge, const char *id, const struct rule *rule)
{
    struct cause *cause = alloc(sizeof *cause);
    *cause = (struct cause){.id = id, .rule = rule, .index = knowledge->cause_count++};
    DL_APPEND(knowledge->causes, cause);
    return cause;
}

static struct sign *add_sign(struct knowledge *knowledge, const struct cause *cause)
{
    struct sign *sign = alloc(sizeof *sign);
    sign->cause = cause;
    DL_APPEND(knowledge->signs, sign);
    return sign;
}

static struct strings spelled(const struct ini_entry *all, const char *const *texts, const char *id)
{
    struct strings result = {0};
    for_each_string (text, strings_of(texts))
        spell_text(all, text, id, &result);
    return result;
}

static void add_rule(struct knowledge *knowledge, const struct ini_entry *all, const struct rule *rule)
{
    const struct diagnosis_facts *facts = &rule->diagnosis;
    struct cause *cause = add_cause(knowledge, plain_rule_id(rule->id), rule);
    cause->explains = text_split(facts->explains, " ");
    struct sign *sign = add_sign(knowledge, cause);
    sign->is_rules_own = true;
    sign->symptoms = rule_symptoms(rule);
    sign->near.texts = spelled(all, facts->near, rule->id);
    sign->not_near.texts = spelled(all, facts->not_near, rule->id);
    sign->with.texts = spelled(all, facts->with, rule->id);
    sign->unless.texts = spelled(all, facts->unless, rule->id);
    sign->precedence = facts->precedence;
    for_each_string (line, strings_of(facts->record)) {
        const char *key = text_copy(line, strcspn(line, " "));
        spell_text(all, strchr(line, '=') + 2, rule->id, record_test_texts(&sign->record_tests, key));
    }
    if (facts->hints) {
        sign = add_sign(knowledge, cause);
        sign->symptoms = spelled(all, facts->hints, rule->id);
        sign->with.texts = spelled(all, facts->hints_with, rule->id);
        sign->precedence = PRECEDENCE_GENERAL;
    }
}

static const char **prose_field(struct cause *cause, const char *key)
{
    return equal(key, "reason")    ? &cause->reason
           : equal(key, "why-not") ? &cause->why_no_rule
           : equal(key, "change")  ? &cause->change
           : equal(key, "link")    ? &cause->link
                                   : NULL;
}

static struct strings *texts_field(struct sign *sign, const char *key)
{
    return equal(key, "text")       ? &sign->symptoms
           : equal(key, "near")     ? &sign->near.texts
           : equal(key, "not-near") ? &sign->not_near.texts
           : equal(key, "with")     ? &sign->with.texts
           : equal(key, "unless")   ? &sign->unless.texts
                                    : record_test_texts(&sign->record_tests, key);
}

static void read_field(const struct ini_entry *all, const struct ini_entry *entry, struct cause *cause,
                       struct sign *sign)
{
    const char **prose = prose_field(cause, entry->key);
    struct strings *texts = texts_field(sign, entry->key);
    if (prose)
        *prose = *prose ? format("%s %s", *prose, entry->value) : entry->value;
    else if (texts)
        spell_texts(all, entry, texts);
    else if (equal(entry->key, "explains"))
        strings_append(&cause->explains, ini_items(entry->value).items);
    else if (equal(entry->key, "or-rule"))
        strings_append(&sign->or_rules, ini_items(entry->value).items);
    else if (equal(entry->key, "precedence"))
        sign->precedence = require_word(entry->value, precedences, entry->place);
    else if (!spell_wordings(all, entry, &sign->symptoms))
        fail(EXIT_USAGE, "%s: '%s' is not a key of [%s]", entry->place, entry->key, entry->section);
}

static enum section_kind kind_of(const struct ini_entry *heading, const char **name)
{
    struct strings words = text_split(heading->section, " ");
    if (words.count != 2)
        fail(EXIT_USAGE, "%s: expected [KIND NAME]", heading->place);
    *name = words.items[1];
    return require_word(words.items[0], section_kinds, heading->place);
}

static void read_section(struct knowledge *knowledge, const struct ini_entry *all,
                         const struct ini_entry *heading)
{
    const char *name;
    enum section_kind kind = kind_of(heading, &name);
    if (kind == SECTION_LIST || kind == SECTION_WORDING)
        return;
    if (kind == SECTION_LINES) {
        struct strings *texts = &knowledge->lines[require_word(name, line_kinds, heading->place)];
        for (const struct ini_entry *entry = heading->next; entry && entry->key; entry = entry->next)
            spell_texts(all, entry, texts);
        return;
    }
    struct cause *cause = knowledge_cause(knowledge, name);
    if (!cause) {
        strings_add(&knowledge->unknown_ids, name);
        return;
    }
    /* A site's rule may have taken the id of a fault. */
    if (cause->rule)
        return;
    struct sign *sign = add_sign(knowledge, cause);
    for (const struct ini_entry *entry = heading->next; entry && entry->key; entry = entry->next)
        read_field(all, entry, cause, sign);
    if (kind == SECTION_FAULT && (!cause->reason || !cause->change || !sign->symptoms.count))
        fail(EXIT_USAGE, "%s: a fault needs a text, a reason and a change", heading->place);
}

static void declare_faults(struct knowledge *knowledge, const struct ini_entry *all)
{
    for (const struct ini_entry *entry = all; entry; entry = entry->next) {
        const char *name;
        if (entry->key || kind_of(entry, &name) != SECTION_FAULT)
            continue;
        const struct cause *known = knowledge_cause(knowledge, name);
        if (known && !(known->rule && known->rule->place))
            fail(EXIT_USAGE, "%s: the id %s is taken", entry->place, name);
        if (!known)
            add_cause(knowledge, name, NULL);
    }
}

static void note_unknown_ids(struct knowledge *knowledge, const struct strings *ids)
{
    for_each_string (id, *ids)
        if (!knowledge_cause(knowledge, id))
            strings_add(&knowledge->unknown_ids, id);
}

struct knowledge *knowledge_parse(const struct knowledge_file *files, const struct registry *registry)
{
    struct ini_entry *all = NULL;
    for (const struct knowledge_file *file = files; file->name; file++) {
        struct ini_entry *entries = ini_file_parse(file->name, file->text, strlen(file->text));
        DL_CONCAT(all, entries);
    }
    struct knowledge *knowledge = alloc(sizeof *knowledge);
    for (size_t i = 0; i < registry->count; i++)
        add_rule(knowledge, all, registry->rules[i]);
    declare_faults(knowledge, all);
    for (const struct ini_entry *entry = all; entry; entry = entry->next)
        if (!entry->key)
            read_section(knowledge, all, entry);
    for (const struct sign *sign = knowledge->signs; sign; sign = sign->next)
        note_unknown_ids(knowledge, &sign->or_rules);
    for (const struct cause *cause = knowledge->causes; cause; cause = cause->next)
        note_unknown_ids(knowledge, &cause->explains);
    return knowledge;
}
