/* Turns a build's output, in pieces of any size, into lines of plain text, in constant memory. */
#ifndef HIPSHIM_DIAGNOSE_LINE_READER_H
#define HIPSHIM_DIAGNOSE_LINE_READER_H

#include <stdbool.h>
#include <stddef.h>

struct log_line {
    const char *source;
    size_t number;     /* in the source; an escaped string or a progress display has many lines under one */
    const char *text;  /* as plain_text() gives it, and not empty */
    const char *limit; /* a match that starts here or later will come again, whole, in the next call */
    bool is_cut;       /* it is only a part of a very long line */
    struct line_reader *reader;
};

/* LINE with its backslashes and blanks as they were, which a command needs. It lasts as long as LINE. */
const char *log_line_verbatim(const struct log_line *line);

typedef void line_visitor(const struct log_line *line, void *context);

struct line_reader *line_reader_start(line_visitor *visit, void *context);

void line_reader_add(struct line_reader *reader, const char *source, const char *data, size_t size);

/* Call this after the last piece of each source. */
void line_reader_end_source(struct line_reader *reader);

#endif
