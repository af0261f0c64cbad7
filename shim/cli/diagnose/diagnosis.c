#include "cli/diagnose/diagnosis.h"

#include "base/hashtable.h"
#include "cli/diagnose/keywords.h"
#include "cli/diagnose/rejected_flag.h"
#include "config/plain_text.h"
#include "config/symptom.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    WINDOW = 32 << 10, /* a longer line is read in windows that overlap */
    OVERLAP = 4 * LONGEST_VARYING_PART,
    MARGIN = 128,     /* what starts this near to a cut is left to the next window, which has it whole */
    MOST_MATCHES = 8, /* of one symptom in one window */
    EXCERPT_LENGTH = 200,
    EXCERPT_LEAD = 100
};

/* Texts that are looked for together. With neither a rule nor an incurable fault, they are only noted. */
struct cause {
    struct finding finding;
    const struct cause *context;
    const struct cause *leader; /* fits as well and comes first; NULL once this has come first itself */
    size_t last_line;           /* counted over all sources */
};

struct clue {
    struct symptom symptom;
    struct cause *cause;
    bool names_flag; /* it counts only if the rule removes that flag */
};

struct match {
    const struct clue *clue;
    struct span span;
    size_t rank;
};

struct diagnosis {
    struct clue *clues;
    size_t clue_count, clue_capacity;
    struct keywords *keywords;
    struct match *matches;
    struct cause *any_error, **seen;
    size_t seen_count;
    const char *source;
    size_t line, lines_before_source, held;
    char raw[WINDOW], plain[WINDOW + 1];
};

static void add_clues(struct diagnosis *diagnosis, const char *const *symptoms, struct clue clue)
{
    for_each_string (text, strings_of(symptoms)) {
        clue.symptom = symptom_parse(text);
        diagnosis->clues = alloc_reserve(diagnosis->clues, &diagnosis->clue_capacity,
                                         diagnosis->clue_count + 1, sizeof *diagnosis->clues);
        if (clue.symptom.longest_part)
            diagnosis->clues[diagnosis->clue_count++] = clue;
    }
}

static struct cause *add_cause(struct diagnosis *diagnosis, const char *const *symptoms,
                               struct finding finding)
{
    struct cause *cause = alloc(sizeof *cause);
    cause->finding = finding;
    add_clues(diagnosis, symptoms, (struct clue){.cause = cause});
    if (finding.rule && finding.rule->table)
        add_clues(diagnosis, flag_rejections, (struct clue){.cause = cause, .names_flag = true});
    return cause;
}

struct diagnosis *diagnosis_start(const struct registry *registry)
{
    struct diagnosis *diagnosis = alloc(sizeof *diagnosis);
    for (size_t i = 0; i < registry->count; i++)
        add_cause(diagnosis, registry->rules[i]->symptoms, (struct finding){.rule = registry->rules[i]});
    for (const struct incurable *fault = incurables; fault != incurables + incurable_count; fault++) {
        struct cause *cause = add_cause(diagnosis, fault->symptoms, (struct finding){.incurable = fault});
        cause->context = fault->context ? add_cause(diagnosis, fault->context, (struct finding){0}) : NULL;
    }
    diagnosis->any_error = add_cause(
        diagnosis, SYMPTOMS("error:", "ERROR:", "CMake Error", "undefined reference"), (struct finding){0});

    struct strings words = {0};
    for (size_t i = 0; i < diagnosis->clue_count; i++)
        strings_add(&words, diagnosis->clues[i].symptom.longest_part);
    diagnosis->keywords = keywords_of(&words);
    diagnosis->matches = alloc(words.count * MOST_MATCHES * sizeof *diagnosis->matches);
    diagnosis->seen = alloc(words.count * sizeof *diagnosis->seen);
    diagnosis->line = 1;
    return diagnosis;
}

static bool is_reported(const struct cause *cause)
{
    return cause->finding.rule || cause->finding.incurable;
}

/* Of causes that fit equally well, the one that asks least of the user comes first. */
static size_t rank_of(const struct finding *finding)
{
    const struct rule *rule = finding->rule;
    return !rule ? 3 : rule->opt_in ? 2 : rule->tools == TOOL_HIPRTC;
}

static int by_precedence(const void *left, const void *right)
{
    const struct match *a = left, *b = right;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->clue > b->clue) - (a->clue < b->clue);
}

static bool is_about(const struct clue *clue, const char *line, struct span span)
{
    const struct rule *rule = clue->cause->finding.rule;
    if (rule && rule->tools == TOOL_HIPRTC && is_rejection_by_program(line, span.start))
        return false;
    void *mark = alloc_mark();
    bool fits = !clue->names_flag || rule_removes_flag(rule, text_between(span.start, "'", "'"));
    alloc_release(mark);
    return fits;
}

static size_t find_matches(struct diagnosis *diagnosis, const char *line)
{
    const size_t *candidates;
    size_t count = 0;
    for (size_t left = keywords_search(diagnosis->keywords, line, &candidates); left--;) {
        const struct clue *clue = &diagnosis->clues[candidates[left]];
        struct span span = {line, line};
        for (int i = 0; i < MOST_MATCHES && symptom_find(&clue->symptom, line, span.end, &span); i++)
            if (is_about(clue, line, span))
                diagnosis->matches[count++] = (struct match){clue, span, rank_of(&clue->cause->finding)};
    }
    qsort(diagnosis->matches, count, sizeof *diagnosis->matches, by_precedence);
    return count;
}

/* Two messages may share a line, so only matches of the same words compete. */
static bool compete(const struct match *a, const struct match *b)
{
    return is_reported(a->clue->cause) && is_reported(b->clue->cause) && a->span.start < b->span.end &&
           b->span.start < a->span.end;
}

/* The first of the most specific matches of the same words. */
static const struct match *best_rival(const struct match *match, const struct match *all, size_t count)
{
    const struct match *best = match;
    for (const struct match *other = all + count; other-- != all;)
        if (compete(match, other) && other->clue->symptom.weight >= best->clue->symptom.weight)
            best = other;
    return best;
}

static const char *excerpt(const char *line, const char *match)
{
    const char *start =
        match - line > EXCERPT_LEAD && strlen(line) > EXCERPT_LENGTH ? match - EXCERPT_LEAD : line;
    while (start > line && start < match && !utf8_length(start))
        start++;
    const char *end = start + strnlen(start, EXCERPT_LENGTH);
    while (end > match && !utf8_length(end))
        end--;
    return format("%s%s%s", start == line ? "" : "...", text_trim(text_copy(start, (size_t)(end - start))),
                  *end ? "..." : "");
}

static void note_match(struct diagnosis *diagnosis, const char *line, const struct match *match,
                       const struct cause *leader)
{
    struct cause *cause = match->clue->cause;
    bool is_new = !cause->finding.lines;
    if (is_new || (cause->leader && !leader)) {
        cause->leader = leader;
        cause->finding.first =
            (struct evidence){diagnosis->source, diagnosis->line, excerpt(line, match->span.start)};
    }
    if (is_new && is_reported(cause))
        diagnosis->seen[diagnosis->seen_count++] = cause;
    size_t overall_line = diagnosis->lines_before_source + diagnosis->line;
    cause->finding.lines += cause->last_line != overall_line;
    cause->last_line = overall_line;
}

static void examine_line(struct diagnosis *diagnosis, const char *line, const char *limit)
{
    size_t count = find_matches(diagnosis, line);
    for (const struct match *match = diagnosis->matches; match != diagnosis->matches + count; match++) {
        const struct clue *best = best_rival(match, diagnosis->matches, count)->clue;
        if (match->span.start < limit && match->clue->symptom.weight == best->symptom.weight)
            note_match(diagnosis, line, match, best->cause == match->clue->cause ? NULL : best->cause);
    }
}

static void examine_held(struct diagnosis *diagnosis, size_t margin)
{
    size_t length = plain_text(diagnosis->raw, diagnosis->held, diagnosis->plain);
    const char *limit = diagnosis->plain + (length > margin ? length - margin : length);
    for (const char *line = diagnosis->plain; line < limit; line += strlen(line) + 1)
        examine_line(diagnosis, line, limit);
}

static void end_line(struct diagnosis *diagnosis)
{
    examine_held(diagnosis, 0);
    diagnosis->held = 0;
    diagnosis->line++;
}

void diagnosis_read(struct diagnosis *diagnosis, const char *source, const char *data, size_t size)
{
    diagnosis->source = source;
    while (size) {
        size_t length = MIN(size, WINDOW - diagnosis->held);
        const char *newline = memchr(data, '\n', length);
        length = newline ? (size_t)(newline + 1 - data) : length;
        memcpy(diagnosis->raw + diagnosis->held, data, length);
        diagnosis->held += length;
        data += length;
        size -= length;
        if (newline) {
            end_line(diagnosis);
        } else if (diagnosis->held == WINDOW) {
            examine_held(diagnosis, MARGIN);
            memcpy(diagnosis->raw, diagnosis->raw + WINDOW - OVERLAP, OVERLAP);
            diagnosis->held = OVERLAP;
        }
    }
}

void diagnosis_end_source(struct diagnosis *diagnosis)
{
    end_line(diagnosis);
    diagnosis->lines_before_source += diagnosis->line;
    diagnosis->line = 1;
}

static void list_led_by(struct diagnosis *diagnosis, const struct cause *leader, struct finding **list)
{
    for (size_t i = 0; i < diagnosis->seen_count; i++) {
        struct cause *cause = diagnosis->seen[i];
        bool has_leader = cause->leader && cause->leader->finding.lines && !cause->leader->leader;
        if ((has_leader ? cause->leader : NULL) != leader ||
            (cause->context && !cause->context->finding.lines))
            continue;
        cause->finding.is_alternative = has_leader;
        LL_APPEND(*list, &cause->finding);
        list_led_by(diagnosis, cause, list);
    }
}

const struct finding *diagnosis_findings(struct diagnosis *diagnosis)
{
    struct finding *findings = NULL;
    list_led_by(diagnosis, NULL, &findings);
    return findings;
}

const struct evidence *diagnosis_first_error(const struct diagnosis *diagnosis)
{
    return diagnosis->any_error->finding.lines ? &diagnosis->any_error->finding.first : NULL;
}
