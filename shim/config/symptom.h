/* Error texts. In one, `*` stands for a part that varies, and a final `$` for the end of a word. Before they
 * are parsed, built-in texts are spelled out: `{a,b}` or `{a b}` gives one with each of a and b. */
#ifndef HIPSHIM_SYMPTOM_H
#define HIPSHIM_SYMPTOM_H

#include "base/text.h"

enum {
    LONGEST_VARYING_PART = 512
};

struct symptom {
    struct strings parts;     /* the fixed parts, as plain_text() would give them */
    const char *longest_part; /* NULL if there is none; such a symptom cannot be looked for */
    size_t weight;            /* their total length, which measures how specific it is */
    bool starts_anywhere;     /* it starts with `*`, so a match may start in the middle of a word */
    bool ends_word;
    bool starts_path; /* it starts with a header's name, which must not be the end of a longer path */
};

struct span {
    const char *start, *end;
};

/* Adds the texts that TEXT spells to TEXTS. A brace without a partner stands for itself. */
void symptom_spell(const char *text, struct strings *texts);

/* The same for each of the NULL-ended TEXTS, which may be NULL. */
struct strings symptoms_spelled(const char *const *texts);

struct symptom symptom_parse(const char *text);

/* The first match in the plain LINE that starts at FROM or later, but not in the middle of a word.
 * A `*` inside quotes stays inside them. */
bool symptom_find(const struct symptom *symptom, const char *line, const char *from, struct span *match);

/* OUTPUT as plain_text() gives it, but with a newline after each line. */
const char *plain_lines(const char *output);

/* Whether any text that the NULL-ended TEXTS spell matches one of those plain LINES. */
bool symptoms_appear_in(const char *const *texts, const char *lines);

#endif
