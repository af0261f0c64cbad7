#include "tool/diagnose/spellings.h"

#include "base/message.h"

static struct strings values_in(const struct ini_entry *all, const char *section)
{
    struct strings values = {0};
    while (all && !equal(all->section, section))
        all = all->next;
    for (; all && equal(all->section, section); all = all->next)
        if (all->key)
            strings_add(&values, all->value);
    return values;
}

static struct strings choices_of(const struct ini_entry *all, char *inside, const char *place)
{
    struct strings choices = {0};
    if (*inside == '@') {
        struct strings lines = values_in(all, format("list %s", inside + 1));
        if (!lines.count)
            fail(EXIT_USAGE, "%s: there is no [list %s]", place, inside + 1);
        return text_split(strings_join(&lines, " "), " ");
    }
    while (inside)
        strings_add(&choices, strsep(&inside, ","));
    return choices;
}

static void expand_braces(const struct ini_entry *all, const char *text, const char *place,
                          struct strings *texts)
{
    const char *opening = strchr(text, '{'), *closing = opening ? strchr(opening, '}') : NULL;
    if (!opening) {
        strings_add(texts, text);
        return;
    }
    if (!closing)
        fail(EXIT_USAGE, "%s: a { has no }", place);
    struct strings choices = choices_of(all, text_copy(opening + 1, (size_t)(closing - opening - 1)), place);
    for_each_string (choice, choices)
        expand_braces(all, format("%.*s%s%s", (int)(opening - text), text, choice, closing + 1), place,
                      texts);
}

/* Many error texts start and end with a quote of their own, so quotes only serve to keep a final blank. */
static const char *text_of(const char *value)
{
    return ends_with(value, " \"") ? ini_unquoted(value) : value;
}

void spell_texts(const struct ini_entry *all, const struct ini_entry *entry, struct strings *texts)
{
    expand_braces(all, text_of(entry->value), entry->place, texts);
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
            expand_braces(all, format("%.*s%s%s", (int)(gap - wording), wording, word, gap + 1), entry->place,
                          texts);
    }
    return wordings.count;
}
