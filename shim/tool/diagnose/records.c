/* Memory is bounded: records and steps are in rings, and a slot is used again unless it was kept. */
#include "tool/diagnose/records.h"

#include "base/files.h"

#include <sys/param.h>

enum {
    RECENT_STEPS = 64,
    MOST_TEXT = 8 << 10,
    MOST_LINES_OF_CMAKE = 24,
    MOST_PLAIN_LINES = 2, /* old compilers show a line of source and a caret without a margin */
};

struct records {
    struct record *ring[RECENT_RECORDS];
    struct step *steps[RECENT_STEPS];
    size_t record_count, step_count;
    struct record *open;  /* the one that the next line may continue */
    struct record *last;  /* the last one with a message, to which a note belongs */
    size_t plain_lines;   /* how many more lines of no known form it takes */
    struct step *running; /* the step that a message is from, unless it names another's source */
    struct step *failed;  /* the step of the last error, whose command may follow it */
    struct buffer source; /* the last source that a message of the running step has named */
    struct buffer folder;
    struct step *announced; /* see records_likely_failure() */
    struct step *final;
    bool saw_command, follows_failed;
};

struct records *records_start(void)
{
    return alloc(sizeof(struct records));
}

static void set_text(struct buffer *buffer, struct span text)
{
    buffer->size = 0;
    buffer_add(buffer, text.start ? text.start : "", (size_t)(text.end - text.start));
}

static struct span span_of(const char *text)
{
    return (struct span){text, text + strlen(text)};
}

static void add_line(struct buffer *buffer, struct span text)
{
    if (buffer->size >= MOST_TEXT)
        return;
    buffer_add(buffer, text.start, (size_t)MIN(text.end - text.start, MOST_TEXT));
    buffer_add_text(buffer, "\n");
}

static struct step *start_step(struct records *records)
{
    struct step **slot = &records->steps[records->step_count++ % RECENT_STEPS];
    if (*slot == records->failed)
        records->failed = NULL;
    if (!*slot || (*slot)->is_kept)
        *slot = alloc(sizeof **slot);
    **slot = (struct step){.command = (*slot)->command, .folder = (*slot)->folder};
    set_text(&(*slot)->command, span_of(""));
    set_text(&(*slot)->folder, span_of(buffer_text(&records->folder)));
    set_text(&records->source, span_of(""));
    return records->running = *slot;
}

static struct record *start_record(struct records *records, size_t position)
{
    struct record **slot = &records->ring[records->record_count++ % RECENT_RECORDS];
    /* Between a message and its last note there can be any number of chains. */
    if (*slot && *slot == records->last)
        slot = &records->ring[records->record_count++ % RECENT_RECORDS];
    if (!*slot || (*slot)->is_kept)
        *slot = alloc(sizeof **slot);
    struct record *record = *slot;
    *record = (struct record){
        .file = record->file, .chain = record->chain, .text = record->text, .position = position};
    set_text(&record->file, span_of(""));
    set_text(&record->chain, span_of(""));
    set_text(&record->text, span_of(""));
    return records->open = record;
}

/* An object that is named after the source does not count. */
static bool names_file(const char *command, const char *name)
{
    for (const char *at = command; *name && (at = strstr(at, name)); at++)
        if (at > command && strchr(" /'\"", at[-1]) && strchr(" '\"", at[strlen(name)]))
            return true;
    return false;
}

/* The oldest steps are left out, because a recent record must not lose its step to a new one. */
static struct step *step_that_compiles(const struct records *records, const char *source)
{
    for (size_t age = 1; age <= MIN(records->step_count, RECENT_STEPS - RECENT_RECORDS); age++) {
        struct step *step = records->steps[(records->step_count - age) % RECENT_STEPS];
        if (names_file(step->command.data, base_name(source)))
            return step;
    }
    return NULL;
}

/* clang starts an include chain with the source, and GCC ends it with that. */
static bool find_source(const struct record *record, char *source, size_t size)
{
    for (const char *at = record->chain.data;; at = strchr(at, '\n') + 1) {
        const char *path = *at ? at : record->file.data;
        size_t length = MIN(strcspn(path, "\n"), size - 1);
        memcpy(source, path, length);
        source[length] = '\0';
        if (is_source_name(source) || !*at)
            return is_source_name(source);
    }
}

/* Parallel jobs mix their lines, so the last command is taken only if nothing speaks against it. */
static struct step *step_of(struct records *records, const struct record *record)
{
    char source[MAXPATHLEN];
    struct step *running = records->running;
    if (record->speaker == SPEAKER_OTHER && running && running->command.size)
        return running;
    if (record->speaker == SPEAKER_HOST_LINKER && running && strstr(running->command.data, " -c "))
        running = NULL;
    if (record->speaker == SPEAKER_CMAKE || record->speaker == SPEAKER_OTHER)
        return start_step(records);
    if (!find_source(record, source, sizeof source))
        return running ? running : start_step(records);
    if (running && equal(records->source.data, source))
        return running;
    struct step *named = step_that_compiles(records, source);
    records->running = named ? named : start_step(records);
    set_text(&records->source, span_of(source));
    return records->running;
}

static void set_head(struct records *records, struct record *record, struct message_head head)
{
    record->severity = head.severity;
    record->speaker = head.speaker;
    set_text(&record->file, head.file);
    record->step = step_of(records, record);
    record->step->is_kept |= record->is_kept;
    records->plain_lines = head.speaker == SPEAKER_CMAKE ? MOST_LINES_OF_CMAKE
                           : head.file.start             ? MOST_PLAIN_LINES
                                                         : 0;
    if (head.severity == SEVERITY_ERROR) {
        record->is_follower = head.speaker != SPEAKER_OTHER && record->step->errors;
        record->step->errors += head.speaker != SPEAKER_OTHER;
        records->failed = head.speaker == SPEAKER_OTHER ? records->failed : record->step;
    }
}

static void announce_failure(struct records *records, struct step *step)
{
    if (!records->announced) {
        records->announced = step;
        step->is_kept = true;
    }
}

/* hipcc and Python name the command after it has failed. */
static void note_command(struct records *records, const struct log_line *line, const char *command)
{
    bool is_late =
        strstr(line->text, "failed to execute:") || strstr(line->text, "returned non-zero exit status");
    struct step *step = is_late && records->failed ? records->failed : start_step(records);
    records->open = NULL;
    records->failed = NULL;
    if (is_late)
        records->running = NULL;
    if (is_late || records->follows_failed)
        announce_failure(records, step);
    if (step->command.size)
        return;
    const char *verbatim = log_line_verbatim(line), *start = compiler_command_in(verbatim);
    set_text(&step->command, span_of(start ? start : command));
    step->is_cut = line->is_cut;
    struct span folder = folder_before(line->text, command);
    if (folder.start)
        set_text(&step->folder, folder);
}

/* clang counts its messages at the end of each pass. */
static bool note_end_of_pass(struct records *records, const char *line)
{
    const char *count = strstr(line, " generated");
    bool is_hip = count && after_prefix(count, " generated when compiling for ");
    if (!is_hip && !(count && after_prefix(count, " generated.") &&
                     (strstr(line, " error") || strstr(line, " warning"))))
        return false;
    if (records->running) {
        records->running->has_device_pass |= is_hip;
        records->running->has_only_host_pass |= !is_hip;
    }
    return true;
}

static bool awaits_head(const struct record *record)
{
    return record && !record->severity;
}

static bool continues_message(struct records *records, const char *line)
{
    if (is_source_excerpt(line) || strstr(line, ">>> ") || awaits_head(records->open))
        return true;
    return records->plain_lines && records->plain_lines--;
}

static struct record *record_for(struct records *records, const struct log_line *line, size_t position,
                                 bool is_error)
{
    const char *text = line->text;
    struct message_head head = is_source_excerpt(text) ? (struct message_head){0} : message_head_of(text);
    struct span includer = head.severity ? (struct span){0} : includer_in(text, awaits_head(records->open));
    const char *command = head.severity || includer.start ? NULL : compiler_command_in(text);
    /* ninja shows the command after "FAILED:", also that of a wrapper such as mpicxx or Cray's CC. */
    if (!command && records->follows_failed && !head.severity && !includer.start && strstr(text, " -c "))
        command = text;
    records->saw_command = command;
    if (includer.start) {
        add_line(&(awaits_head(records->open) ? records->open : start_record(records, position))->chain,
                 includer);
        return records->open;
    }
    if (command) {
        note_command(records, line, command);
        return NULL;
    }
    /* The chain before a note was no new message. */
    if (head.severity == SEVERITY_NOTE) {
        records->plain_lines = MOST_PLAIN_LINES;
        if (awaits_head(records->open))
            records->open->severity = records->last ? records->last->severity : SEVERITY_NOTE;
        return records->open = records->last;
    }
    /* CMake quotes what a tool has printed, in its warnings too. Only a compiler's message stands by itself.
     */
    bool is_quoted = records->open && records->open->speaker == SPEAKER_CMAKE && records->plain_lines;
    if (!head.severity && is_error && !is_quoted)
        head = (struct message_head){.severity = SEVERITY_ERROR};
    if (head.severity) {
        set_head(records, awaits_head(records->open) ? records->open : start_record(records, position), head);
        return records->last = records->open;
    }
    struct span folder = folder_entered_in(text);
    if (folder.start)
        set_text(&records->folder, folder);
    bool is_boundary = !is_source_excerpt(text) && separates_steps(text);
    if (is_boundary && strstr(text, ": *** ") && records->running && records->running->command.size)
        announce_failure(records, records->running);
    if (is_boundary)
        records->running = NULL;
    if (is_boundary || note_end_of_pass(records, text) || !continues_message(records, text))
        records->open = NULL;
    return records->open;
}

struct record *records_add_line(struct records *records, const struct log_line *line, size_t position,
                                bool is_error)
{
    struct record *record = record_for(records, line, position, is_error);
    records->follows_failed = strstr(line->text, "FAILED: ");
    if (record)
        add_line(&record->text, span_of(line->text));
    return record;
}

bool records_saw_command(const struct records *records)
{
    return records->saw_command;
}

const struct step *records_likely_failure(const struct records *records)
{
    return records->announced ? records->announced : records->final;
}

void records_end_source(struct records *records)
{
    struct step *newest =
        records->step_count ? records->steps[(records->step_count - 1) % RECENT_STEPS] : NULL;
    if (newest && newest->command.size && !records->final) {
        records->final = newest;
        newest->is_kept = true;
    }
    records->open = records->last = NULL;
    records->running = records->failed = NULL;
    records->step_count = 0;
    set_text(&records->folder, span_of(""));
}

void record_keep(struct record *record)
{
    if (record)
        record->is_kept = true;
    if (record && record->step)
        record->step->is_kept = true;
}

bool record_is_build_error(const struct record *record)
{
    return record && record->severity == SEVERITY_ERROR && record->speaker != SPEAKER_OTHER &&
           record->speaker != SPEAKER_CMAKE;
}

enum owner record_owner(const struct record *record)
{
    return record ? owner_of(record->file.data) : OWNER_NONE;
}
