#include "tool/diagnose/spellings.h"

#include "base/message.h"
#include "config/rule.h"
#include "config/symptom.h"

/* The wordings and lists that the rules use too. A section of the same name adds to them. */
static const struct {
    const char *section;
    const char *const *values;
} shared_with_rules[] = {
    {"wording header", SYMPTOMS(HEADER_NOT_FOUND("%"))},
    {"wording name", SYMPTOMS(UNDECLARED("%"))},
    {"wording call", SYMPTOMS(NO_MATCHING_CALL("%"))},
    {"wording symbol", SYMPTOMS(UNDEFINED_SYMBOL("%$"))},
    {"wording library", SYMPTOMS(MISSING_LIBRARY("%$"))},
    {"wording package", SYMPTOMS(MISSING_PACKAGE("%"))},
    {"list library", SYMPTOMS(ROCM_PACKAGES)},
    {"list standard-header", SYMPTOMS(STANDARD_HEADERS)},
};

static struct strings values_in(const struct ini_entry *all, const char *section)
{
    struct strings values = {0};
    for (size_t i = 0; i < COUNT_OF(shared_with_rules); i++)
        if (equal(shared_with_rules[i].section, section))
            strings_append(&values, shared_with_rules[i].values);
    while (all && !equal(all->section, section))
        all = all->next;
    for (; all && equal(all->section, section); all = all->next)
        if (all->key)
            strings_add(&values, all->value);
    return values;
}

void spell_text(const struct ini_entry *all, const char *text, const char *place, struct strings *texts)
{
    if (strchr(text, '{') && !strchr(strrchr(text, '{'), '}'))
        fail(EXIT_USAGE, "%s: a { has no }", place);
    for (const char *at; (at = strstr(text, "{@"));) {
        const char *name = text_between(at, "{@", "}");
        struct strings lines = values_in(all, format("list %s", name));
        if (!lines.count)
            fail(EXIT_USAGE, "%s: there is no [list %s]", place, name);
        text = format("%.*s{%s%s", (int)(at - text), text, strings_join(&lines, " "), strchr(at, '}'));
    }
    symptom_spell(text, texts);
}

/* Many error texts start and end with a quote of their own, so quotes only serve to keep a final blank. */
static const char *text_of(const char *value)
{
    return ends_with(value, " \"") ? ini_unquoted(value) : value;
}

void spell_texts(const struct ini_entry *all, const struct ini_entry *entry, struct strings *texts)
{
    spell_text(all, text_of(entry->value), entry->place, texts);
}

bool spell_wordings(const struct ini_entry *all, const struct ini_entry *entry, struct strings *texts)
{
    struct strings wordings = values_in(all, format("wording %s", entry->key));
    struct strings words = text_split(entry->value, " ");
    for_each_string (value, wordings) {
        const char *wording = text_of(value), *gap = strchr(wording, '%');
        if (!gap)
            fail(EXIT_USAGE, "a text of [wording %s] has no %%", entry->key);
        for_each_string (word, words)
            spell_text(all, format("%.*s%s%s", (int)(gap - wording), wording, word, gap + 1), entry->place,
                       texts);
    }
    return wordings.count;
}
