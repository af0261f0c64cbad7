#include "tool/diagnose/line_reader.h"

#include "config/plain_text.h"
#include "config/symptom.h"

#include <sys/param.h>

enum {
    WINDOW = 32 << 10, /* a longer line is read in windows that overlap */
    OVERLAP = 4 * LONGEST_VARYING_PART,
    MARGIN = 128, /* a match that starts this near to the end of a window is left to the next one */
};

struct line_reader {
    line_visitor *visit;
    void *context;
    struct log_line line;
    size_t held;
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

static void end_line(struct line_reader *reader)
{
    visit_held(reader, 0);
    reader->held = 0;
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
            visit_held(reader, MARGIN);
            memcpy(reader->raw, reader->raw + WINDOW - OVERLAP, OVERLAP);
            reader->held = OVERLAP;
        }
    }
}

void line_reader_end_source(struct line_reader *reader)
{
    end_line(reader);
    reader->line.number = 1;
}
