#include "tool/diagnose/clues.h"

#include "tool/diagnose/keywords.h"
#include "tool/diagnose/rejected_flag.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    MOST_MATCHES_OF_CLUE = 8,
    MOST_MATCHES = 1024,
    KEYWORD_LENGTH = 16 /* longer ones would make the index larger, and hardly more selective */
};

struct clues {
    struct clue *items;
    size_t count, capacity;
    struct keywords *keywords;
    struct match matches[MOST_MATCHES];
};

static void add_clues(struct clues *clues, const struct strings *texts, struct clue clue)
{
    for_each_string (text, *texts) {
        clue.symptom = symptom_parse(text);
        clues->items = alloc_reserve(clues->items, &clues->capacity, clues->count + 1, sizeof clue);
        if (clue.symptom.longest_part)
            clues->items[clues->count++] = clue;
    }
}

static void add_sign(struct clues *clues, struct sign *sign)
{
    add_clues(clues, &sign->symptoms, (struct clue){.sign = sign});
    if (sign->is_rules_own && sign->cause->rule->table) {
        struct strings rejections = strings_of(flag_rejections);
        add_clues(clues, &rejections, (struct clue){.sign = sign, .names_flag = true});
    }
    add_clues(clues, &sign->near.texts, (struct clue){.condition = &sign->near});
    add_clues(clues, &sign->not_near.texts, (struct clue){.condition = &sign->not_near});
    add_clues(clues, &sign->with.texts, (struct clue){.condition = &sign->with, .is_needed_once = true});
    add_clues(clues, &sign->unless.texts, (struct clue){.condition = &sign->unless, .is_needed_once = true});
}

struct clues *clues_of(struct knowledge *knowledge)
{
    for (struct sign *sign = knowledge->signs; sign; sign = sign->next)
        sign->near.last_line = sign->not_near.last_line = sign->with.last_line = sign->unless.last_line = 0;
    if (knowledge->clues)
        return knowledge->clues;
    struct clues *clues = knowledge->clues = alloc(sizeof *clues);
    for (struct sign *sign = knowledge->signs; sign; sign = sign->next)
        add_sign(clues, sign);
    for (enum line_kind kind = 0; kind < LINE_KIND_COUNT; kind++)
        add_clues(clues, &knowledge->lines[kind], (struct clue){.line_kind = kind});

    struct strings words = {0};
    for (size_t i = 0; i < clues->count; i++) {
        const char *part = clues->items[i].symptom.longest_part;
        strings_add(&words, part + strlen(part) - MIN(strlen(part), KEYWORD_LENGTH));
    }
    clues->keywords = keywords_of(&words);
    return clues;
}

static bool applies(const struct clue *clue, const char *line, struct span span)
{
    const struct rule *rule = clue->sign ? clue->sign->cause->rule : NULL;
    if (rule && rule->tools == TOOL_HIPRTC && is_rejection_by_program(line, span.start))
        return false;
    if (!rule || !clue->names_flag)
        return true;
    void *mark = alloc_mark();
    bool is_removed = rule_removes_flag(rule, text_between(span.start, "'", "'"));
    alloc_release(mark);
    return is_removed;
}

static int by_position(const void *left, const void *right)
{
    const struct match *a = left, *b = right;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    return (a->clue > b->clue) - (a->clue < b->clue);
}

size_t clues_search(struct clues *clues, const char *line, const struct match **matches)
{
    const size_t *candidates;
    size_t count = 0;
    for (size_t left = keywords_search(clues->keywords, line, &candidates); left--;) {
        const struct clue *clue = &clues->items[candidates[left]];
        if (clue->is_needed_once && clue->condition->last_line)
            continue;
        struct span span = {line, line};
        for (int i = 0; i < MOST_MATCHES_OF_CLUE && symptom_find(&clue->symptom, line, span.end, &span); i++)
            if (count < MOST_MATCHES && applies(clue, line, span))
                clues->matches[count++] = (struct match){clue, span};
    }
    qsort(clues->matches, count, sizeof *clues->matches, by_position);
    *matches = clues->matches;
    return count;
}
