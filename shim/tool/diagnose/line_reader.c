#include "tool/diagnose/line_reader.h"

#include "config/plain_text.h"
#include "config/symptom.h"

#include <ctype.h>
#include <sys/param.h>

#define SPACK_HEADING " found in build log:"

enum {
    SPACK_GAP = 4,     /* between the number and the text */
    WINDOW = 32 << 10, /* a longer line is read in windows that overlap */
    OVERLAP = 4 * LONGEST_VARYING_PART,
    MARGIN = 128, /* a match that starts this near to the end of a window is left to the next one */
};

struct line_reader {
    line_visitor *visit;
    void *context;
    struct log_line line;
    size_t held;
    bool is_in_excerpt; /* of Spack */
    size_t waiting;     /* the length of a line at the start of `raw` that the next may continue */
    size_t waiting_number, margin;
    char raw[WINDOW], plain[WINDOW + 1], verbatim[WINDOW + 1];
};

struct line_reader *line_reader_start(line_visitor *visit, void *context)
{
    struct line_reader *reader = alloc(sizeof *reader);
    reader->visit = visit;
    reader->context = context;
    reader->line.number = 1;
    reader->line.reader = reader;
    return reader;
}

/* Within an escaped string, one level of escapes belongs to the string. */
const char *log_line_verbatim(const struct log_line *line)
{
    struct line_reader *reader = line->reader;
    size_t length = without_terminal_codes(reader->raw, reader->held, reader->verbatim);
    const char *last = reader->verbatim;
    for (const char *at = last; at < reader->verbatim + length; at += strlen(at) + 1)
        last = *at ? at : last;
    const char *after = line->text + strlen(line->text);
    while (after < line->limit && !*after)
        after++;
    bool is_escaped = strstr(last, "\\n") && line->text != reader->plain;
    return after < line->limit || is_escaped ? line->text : last;
}

static void visit_held(struct line_reader *reader, size_t margin)
{
    size_t length = plain_text(reader->raw, reader->held, reader->plain);
    struct log_line *line = &reader->line;
    line->limit = reader->plain + (length > margin ? length - margin : length);
    for (line->text = reader->plain; line->text < line->limit; line->text += strlen(line->text) + 1)
        if (*line->text)
            reader->visit(line, reader->context);
}

static void visit_waiting(struct line_reader *reader)
{
    size_t held = reader->held, number = reader->line.number;
    if (!reader->waiting)
        return;
    reader->held = reader->waiting;
    reader->line.number = reader->waiting_number;
    visit_held(reader, 0);
    reader->line.number = number;
    reader->held = held - reader->waiting;
    memmove(reader->raw, reader->raw + reader->waiting, reader->held);
    reader->waiting = 0;
}

static void remove_held(struct line_reader *reader, size_t start, size_t end)
{
    memmove(reader->raw + start, reader->raw + end, reader->held - end);
    reader->held -= end - start;
}

/* Spack shows a build's errors with line numbers in a margin, and wraps them at any character. This takes the
 * margin away and joins the pieces. False if the line is no part of such an excerpt. */
static bool take_excerpt_line(struct line_reader *reader)
{
    const char *line = reader->raw + reader->waiting;
    reader->raw[reader->held] = '\0';
    size_t indent = strspn(line, " "), number = strspn(line, " >"),
           digits = strspn(line + number, "0123456789");
    if (reader->waiting && indent + 1 >= reader->margin) {
        size_t line_end = reader->waiting;
        while (line_end && strchr("\r\n", reader->raw[line_end - 1]))
            line_end--;
        remove_held(reader, line_end, reader->waiting + MIN(indent, reader->margin));
    } else if (digits && isspace((unsigned char)line[number + digits])) {
        visit_waiting(reader);
        remove_held(reader, 0, number + digits);
        reader->margin = number + digits + SPACK_GAP;
        reader->waiting_number = reader->line.number;
    } else {
        reader->is_in_excerpt = !line[strspn(line, " .\r\n")];
        return false;
    }
    reader->waiting = reader->held;
    return true;
}

static void end_line(struct line_reader *reader)
{
    if (!reader->is_in_excerpt || reader->held == WINDOW || !take_excerpt_line(reader)) {
        visit_waiting(reader);
        visit_held(reader, 0);
        reader->is_in_excerpt |= ends_with(reader->plain, SPACK_HEADING);
        reader->held = 0;
    }
    reader->line.number++;
    reader->line.is_cut = false;
}

void line_reader_add(struct line_reader *reader, const char *source, const char *data, size_t size)
{
    reader->line.source = source;
    while (size) {
        size_t length = MIN(size, WINDOW - reader->held);
        const char *newline = memchr(data, '\n', length);
        length = newline ? (size_t)(newline + 1 - data) : length;
        memcpy(reader->raw + reader->held, data, length);
        reader->held += length;
        data += length;
        size -= length;
        if (newline) {
            end_line(reader);
        } else if (reader->held == WINDOW) {
            reader->line.is_cut = true;
            reader->waiting = 0;
            visit_held(reader, MARGIN);
            memcpy(reader->raw, reader->raw + WINDOW - OVERLAP, OVERLAP);
            reader->held = OVERLAP;
        }
    }
}

void line_reader_end_source(struct line_reader *reader)
{
    end_line(reader);
    visit_waiting(reader);
    reader->is_in_excerpt = false;
    reader->line.number = 1;
}
