#include "tool/diagnose/diagnosis.h"

/* Each outweighs any difference in the length of two texts. */
enum {
    WEIGHT_OF_CONTEXT = 1 << 16,
    WEIGHT_OF_NOT_GENERAL = 1 << 17
};

struct diagnosis {
    const struct knowledge *knowledge;
    struct sightings *sightings;
    struct line_reader *reader;
};

/* The causes that one sighting points to. The first is the leader, and the others are its alternatives. */
struct reading {
    const struct cause *causes[MOST_RIVALS];
    size_t count;
    enum precedence precedence;
};

struct tally {
    struct finding finding;
    const struct cause *leader; /* NULL once this cause has been the leader itself */
    bool is_explained;          /* by another cause that was found */
};

struct diagnosis *diagnosis_start_with(struct knowledge *knowledge)
{
    struct diagnosis *diagnosis = alloc(sizeof *diagnosis);
    diagnosis->knowledge = knowledge;
    diagnosis->sightings = sightings_start(knowledge);
    diagnosis->reader = line_reader_start(sightings_add_line, diagnosis->sightings);
    return diagnosis;
}

struct diagnosis *diagnosis_start(const struct registry *registry)
{
    return diagnosis_start_with(knowledge_parse(built_in_knowledge, registry));
}

void diagnosis_read(struct diagnosis *diagnosis, const char *source, const char *data, size_t size)
{
    line_reader_add(diagnosis->reader, source, data, size);
}

void diagnosis_end_source(struct diagnosis *diagnosis)
{
    line_reader_end_source(diagnosis->reader);
    sightings_end_source(diagnosis->sightings);
}

static const struct evidence *first_line_of(const struct diagnosis *diagnosis, enum line_kind kind)
{
    const struct evidence *evidence = &diagnosis->sightings->first_of[kind];
    return evidence->position ? evidence : NULL;
}

const struct evidence *diagnosis_first_error(const struct diagnosis *diagnosis)
{
    const struct evidence *error = first_line_of(diagnosis, LINE_ERROR);
    return error ? error : first_line_of(diagnosis, LINE_SUMMARY);
}

const struct evidence *diagnosis_first_build_error(const struct diagnosis *diagnosis)
{
    const struct evidence *evidence = &diagnosis->sightings->first_build_error;
    return evidence->position ? evidence : NULL;
}

static const struct step *step_with_command(const struct evidence *error)
{
    const struct step *step = error && error->record ? error->record->step : NULL;
    return step && step->command.size ? step : NULL;
}

const struct step *diagnosis_failed_step(const struct diagnosis *diagnosis)
{
    const struct step *step = step_with_command(diagnosis_first_build_error(diagnosis));
    step = step ? step : step_with_command(diagnosis_first_error(diagnosis));
    return step ? step : records_likely_failure(diagnosis->sightings->records);
}

const struct evidence *diagnosis_sign_of_shim(const struct diagnosis *diagnosis)
{
    return first_line_of(diagnosis, LINE_SHIM);
}

/* What the tool went on after is no cause of a failure, unless the text itself is that of a warning. */
static bool is_only_a_warning(const struct diagnosis *diagnosis, const struct sighting *sighting,
                              const struct clue *clue)
{
    return sighting->severity == SEVERITY_WARNING && diagnosis_first_error(diagnosis) &&
           !strstr(clue->symptom.parts.items[0], "warning");
}

/* A vague text says little about an error that may only follow from another. */
static bool is_too_vague(const struct diagnosis *diagnosis, const struct sighting *sighting,
                         enum precedence precedence)
{
    const struct evidence *build_error = &diagnosis->sightings->first_build_error;
    if (precedence == PRECEDENCE_NO_ERROR)
        return diagnosis_first_error(diagnosis);
    if (precedence == PRECEDENCE_IN_ERROR && sighting->severity != SEVERITY_ERROR &&
        first_line_of(diagnosis, LINE_ERROR))
        return true;
    if (precedence >= PRECEDENCE_ALONE && build_error->position)
        return sighting->first.record != build_error->record;
    return precedence != PRECEDENCE_NORMAL && sighting->is_follower && sighting->first.record->file.size;
}

/* How specific a match of CLUE is; 0 if its record or the rest of the log rules it out. */
static size_t weight_of(const struct diagnosis *diagnosis, const struct sighting *sighting,
                        const struct clue *clue)
{
    const struct sign *sign = clue->sign;
    const struct record *record = sighting->first.record;
    if ((sign->with.texts.count && !sign->with.last_line) || sign->unless.last_line ||
        is_only_a_warning(diagnosis, sighting, clue) || is_too_vague(diagnosis, sighting, sign->precedence) ||
        !record_passes(&sign->record_tests, record) ||
        (sign->cause->rule && record_is_beyond_rule(record, sign->cause->rule)))
        return 0;
    bool has_context = sign->near.texts.count || record_tests_demand_something(&sign->record_tests);
    return clue->symptom.weight + (has_context ? WEIGHT_OF_CONTEXT : 0) +
           (sign->precedence == PRECEDENCE_NORMAL ? WEIGHT_OF_NOT_GENERAL : 0);
}

/* Of causes that fit equally well, the one that asks least of the user comes first. */
static int effort_of(const struct cause *cause)
{
    const struct rule *rule = cause->rule;
    return !rule ? 4 : rule->opt_in ? 3 : rule->tools == TOOL_HIPRTC ? 2 : rule->diagnosis.only_if != NULL;
}

static void add_to_reading(struct reading *reading, const struct cause *cause)
{
    for (size_t i = 0; i < reading->count; i++)
        if (reading->causes[i] == cause)
            return;
    reading->causes[reading->count++] = cause;
}

/* The heaviest rival; of equal ones, the one of least effort. A fault that lists that rival's rule as its
 * alternative leads instead. NULL if all are ruled out. */
static const struct clue *leading_rival(const struct diagnosis *diagnosis, const struct sighting *sighting)
{
    const struct clue *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < sighting->rival_count; i++) {
        const struct clue *rival = sighting->rivals[i];
        size_t weight = weight_of(diagnosis, sighting, rival);
        if (weight > most ||
            (best && weight == most && effort_of(rival->sign->cause) < effort_of(best->sign->cause))) {
            best = rival;
            most = weight;
        }
    }
    for (size_t i = 0; best && i < sighting->rival_count; i++) {
        const struct clue *rival = sighting->rivals[i];
        if (strings_has(&rival->sign->or_rules, best->sign->cause->id) &&
            weight_of(diagnosis, sighting, rival))
            return rival;
    }
    return best;
}

static struct reading reading_of(const struct diagnosis *diagnosis, const struct sighting *sighting)
{
    const struct clue *leader = leading_rival(diagnosis, sighting);
    if (!leader)
        return (struct reading){0};
    struct reading reading = {{leader->sign->cause}, 1, leader->sign->precedence};
    for_each_string (id, leader->sign->or_rules)
        for (size_t i = 0; i < sighting->rival_count; i++)
            if (equal(sighting->rivals[i]->sign->cause->id, id) &&
                weight_of(diagnosis, sighting, sighting->rivals[i]))
                add_to_reading(&reading, sighting->rivals[i]->sign->cause);
    for (size_t i = 0; i < sighting->rival_count; i++)
        if (weight_of(diagnosis, sighting, sighting->rivals[i]) >= weight_of(diagnosis, sighting, leader))
            add_to_reading(&reading, sighting->rivals[i]->sign->cause);
    return reading;
}

/* Marks the causes that a found one explains. Returns whether any was found that is not just a last resort.
 */
static bool mark_effects(const struct diagnosis *diagnosis, struct tally *tallies)
{
    bool has_firm_cause = false;
    for (const struct sighting *sighting = diagnosis->sightings->all; sighting;
         sighting = sighting->hh.next) {
        struct reading reading = reading_of(diagnosis, sighting);
        if (!reading.count || reading.precedence >= PRECEDENCE_ALONE)
            continue;
        has_firm_cause = true;
        for_each_string (id, reading.causes[0]->explains) {
            const struct cause *effect = knowledge_cause(diagnosis->knowledge, id);
            if (effect)
                tallies[effect->index].is_explained = true;
        }
    }
    return has_firm_cause;
}

/* One message has one cause, so a general text yields to a specific one anywhere in its record. */
static bool is_outdone_in_record(const struct diagnosis *diagnosis, const struct sighting *sighting,
                                 enum precedence precedence)
{
    const struct record *record = precedence == PRECEDENCE_NORMAL ? NULL : sighting->first.record;
    for (const struct sighting *other = diagnosis->sightings->all; record && other; other = other->hh.next) {
        struct reading reading =
            other->first.record == record ? reading_of(diagnosis, other) : (struct reading){0};
        if (reading.count && reading.precedence == PRECEDENCE_NORMAL)
            return true;
    }
    return false;
}

static void list_led_by(const struct cause *leader, struct tally **found, struct finding **list)
{
    for (struct tally **tally = found; *tally; tally++)
        if ((*tally)->leader == leader) {
            struct finding *finding = &(*tally)->finding;
            finding->is_alternative = leader != NULL;
            finding->lines += !finding->lines;
            LL_APPEND(*list, finding);
            list_led_by(finding->cause, found, list);
        }
}

struct finding *diagnosis_findings(const struct diagnosis *diagnosis)
{
    size_t cause_count = diagnosis->knowledge->cause_count, found_count = 0;
    struct tally *tallies = alloc(cause_count * sizeof *tallies);
    struct tally **found = alloc((cause_count + 1) * sizeof *found);
    bool has_firm_cause = mark_effects(diagnosis, tallies);
    for (const struct sighting *sighting = diagnosis->sightings->all; sighting;
         sighting = sighting->hh.next) {
        struct reading reading = reading_of(diagnosis, sighting);
        if (!reading.count || tallies[reading.causes[0]->index].is_explained ||
            (has_firm_cause && reading.precedence >= PRECEDENCE_ALONE) ||
            is_outdone_in_record(diagnosis, sighting, reading.precedence))
            continue;
        for (size_t i = 0; i < reading.count; i++) {
            struct tally *tally = &tallies[reading.causes[i]->index];
            bool is_new = !tally->finding.cause;
            if (is_new)
                found[found_count++] = tally;
            if (is_new || (tally->leader && i == 0)) {
                tally->finding.cause = reading.causes[i];
                tally->finding.rule = reading.causes[i]->rule;
                tally->finding.first = &sighting->first;
                tally->leader = i == 0 ? NULL : reading.causes[0];
            }
            tally->finding.lines += sighting->lines;
        }
    }
    struct finding *findings = NULL;
    list_led_by(NULL, found, &findings);
    return findings;
}
