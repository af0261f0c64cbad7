#include "tool/diagnose/sightings.h"

#include <stdio.h>

enum {
    EXCERPT_LEAD = 100,
    MOST_WAITING = 64,
    MOST_SIGHTINGS = 1024
};

struct place {
    const char *source;
    size_t line;
};

struct sightings_state {
    struct clues *clues;
    struct record *record; /* that of the present line */
    size_t position;
    struct sighting waiting[MOST_WAITING]; /* a queue: `near` needs the lines that follow them */
    size_t waiting_start, waiting_end;
    struct place *last_seen; /* for each cause */
};

struct sightings *sightings_start(struct knowledge *knowledge)
{
    struct sightings *sightings = alloc(sizeof *sightings);
    sightings->state = alloc(sizeof *sightings->state);
    sightings->state->clues = clues_of(knowledge);
    sightings->records = records_start();
    sightings->state->last_seen = alloc(knowledge->cause_count * sizeof(struct place));
    return sightings;
}

static struct evidence evidence_of(const struct log_line *line, const char *match,
                                   const struct sightings_state *state)
{
    const char *text = line->text;
    const char *start =
        match - text > EXCERPT_LEAD && strlen(text) > EXCERPT_LENGTH ? match - EXCERPT_LEAD : text;
    while (start > text && start < match && !utf8_length(start))
        start++;
    const char *end = start + strnlen(start, EXCERPT_LENGTH);
    while (end > match && !utf8_length(end))
        end--;
    bool is_cut = *end;
    start += *start == ' ';
    end -= end > start && end[-1] == ' ';
    struct evidence evidence = {line->source, line->number, state->position, state->record, ""};
    snprintf(evidence.text, sizeof evidence.text, "%s%.*s%s", start == text ? "" : "...", (int)(end - start),
             start, is_cut ? "..." : "");
    return evidence;
}

static bool was_seen_near(const struct condition *condition, size_t position)
{
    return condition->last_line && condition->last_line + NEAR_LINES >= position;
}

static void drop_rivals_out_of_context(struct sighting *sighting)
{
    size_t kept = 0, position = sighting->first.position;
    for (size_t i = 0; i < sighting->rival_count; i++) {
        const struct sign *sign = sighting->rivals[i]->sign;
        if ((!sign->near.texts.count || was_seen_near(&sign->near, position)) &&
            !was_seen_near(&sign->not_near, position))
            sighting->rivals[kept++] = sighting->rivals[i];
    }
    while (sighting->rival_count > kept)
        sighting->rivals[--sighting->rival_count] = NULL;
}

/* A line counts once for a cause, however many of its symptoms it has. */
static bool is_new_line_for_a_cause(struct sightings_state *state, const struct sighting *sighting)
{
    bool is_new = false;
    for (size_t i = 0; i < sighting->rival_count; i++) {
        struct place *last = &state->last_seen[sighting->rivals[i]->sign->cause->index];
        is_new |= last->source != sighting->first.source || last->line != sighting->first.line;
        *last = (struct place){sighting->first.source, sighting->first.line};
    }
    return is_new;
}

static void record_oldest_waiting(struct sightings *sightings)
{
    struct sightings_state *state = sightings->state;
    struct sighting *oldest = &state->waiting[state->waiting_start++ % MOST_WAITING], *same;
    drop_rivals_out_of_context(oldest);
    if (!oldest->rival_count)
        return;
    const struct record *record = oldest->first.record;
    oldest->severity = record ? record->severity : SEVERITY_UNKNOWN;
    oldest->owner = record_owner(record);
    oldest->is_follower = record && record->is_follower;
    size_t key_size = offsetof(struct sighting, is_follower) + sizeof oldest->is_follower;
    HASH_FIND(hh, sightings->all, oldest->rivals, key_size, same);
    if (!same && HASH_COUNT(sightings->all) < MOST_SIGHTINGS) {
        same = memcpy(alloc(sizeof *same), oldest, sizeof *same);
        record_keep(same->first.record);
        HASH_ADD(hh, sightings->all, rivals, key_size, same);
    }
    if (same)
        same->lines += is_new_line_for_a_cause(state, oldest);
}

static struct sighting *add_waiting(struct sightings *sightings, const struct log_line *line,
                                    const char *match)
{
    struct sightings_state *state = sightings->state;
    if (state->waiting_end - state->waiting_start == MOST_WAITING)
        record_oldest_waiting(sightings);
    struct sighting *sighting = &state->waiting[state->waiting_end++ % MOST_WAITING];
    *sighting = (struct sighting){.first = evidence_of(line, match, state)};
    return sighting;
}

/* Two messages may share a line, so only matches that overlap are rivals. */
static void note_symptoms(struct sightings *sightings, const struct log_line *line,
                          const struct match *matches, size_t count, const char *harmless_from)
{
    struct sighting *sighting = NULL;
    const char *end = line->text;
    for (const struct match *match = matches; match != matches + count; match++) {
        if (!match->clue->sign || (harmless_from && match->span.start > harmless_from))
            continue;
        if (!sighting || match->span.start >= end) {
            if (match->span.start >= line->limit)
                return;
            sighting = add_waiting(sightings, line, match->span.start);
        }
        end = match->span.end > end ? match->span.end : end;
        if (sighting->rival_count < MOST_RIVALS)
            sighting->rivals[sighting->rival_count++] = match->clue;
    }
}

static void note_first(struct sightings *sightings, struct evidence *first, const struct log_line *line,
                       const char *start)
{
    if (!start || start >= line->limit || first->position)
        return;
    *first = evidence_of(line, start, sightings->state);
    record_keep(first->record);
}

/* STARTS has, for each kind of line, where its first text starts in LINE, or NULL. */
static void note_line(struct sightings *sightings, const struct log_line *line, const char **starts)
{
    struct sightings_state *state = sightings->state;
    const char *excuse = starts[LINE_NOT_ERROR];
    if (starts[LINE_SUMMARY] || (excuse && starts[LINE_ERROR] && excuse <= starts[LINE_ERROR]))
        starts[LINE_ERROR] = NULL;
    state->record = records_add_line(sightings->records, line, state->position, starts[LINE_ERROR]);
    if (state->record && state->record->severity == SEVERITY_WARNING)
        starts[LINE_ERROR] = NULL;
    for (enum line_kind kind = 0; kind < LINE_KIND_COUNT; kind++)
        note_first(sightings, &sightings->first_of[kind], line, starts[kind]);
    if (record_is_build_error(state->record))
        note_first(sightings, &sightings->first_build_error, line, starts[LINE_ERROR]);
}

/* `near` needs the lines that follow, and a line of an include chain needs its message. */
static bool is_ready(const struct sightings_state *state, const struct sighting *sighting)
{
    const struct record *record = sighting->first.record;
    return sighting->first.position + NEAR_LINES < state->position &&
           !(record && record == state->record && !record->severity);
}

void sightings_add_line(const struct log_line *line, void *context)
{
    struct sightings *sightings = context;
    struct sightings_state *state = sightings->state;
    state->position++;
    while (state->waiting_start != state->waiting_end &&
           is_ready(state, &state->waiting[state->waiting_start % MOST_WAITING]))
        record_oldest_waiting(sightings);

    const struct match *matches;
    const char *starts[LINE_KIND_COUNT] = {0};
    size_t count = clues_search(state->clues, line->text, &matches);
    for (const struct match *match = matches; match != matches + count; match++) {
        const struct clue *clue = match->clue;
        if (clue->condition)
            clue->condition->last_line = state->position;
        else if (!clue->sign && !starts[clue->line_kind])
            starts[clue->line_kind] = match->span.start;
    }
    note_line(sightings, line, starts);
    if (!records_saw_command(sightings->records) || starts[LINE_ERROR] || starts[LINE_SUMMARY] ||
        line->is_cut)
        note_symptoms(sightings, line, matches, count, starts[LINE_HARMLESS]);
}

void sightings_end_source(struct sightings *sightings)
{
    struct sightings_state *state = sightings->state;
    while (state->waiting_start != state->waiting_end)
        record_oldest_waiting(sightings);
    records_end_source(sightings->records);
    state->position += NEAR_LINES; /* nothing in the next source is near to this one */
}
