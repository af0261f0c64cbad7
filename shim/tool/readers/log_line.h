/* The records on one line of a log. After a crash or a full disk, whole ones may follow a torn one. */
#ifndef HIPSHIM_LOG_LINE_H
#define HIPSHIM_LOG_LINE_H

#include "base/json_text.h"

struct log_line {
    const char *at, *end;
    bool is_damaged; /* something that was no record has been skipped */
};

/* The next record, which the caller releases; NULL after the last. */
struct json_object *log_line_next(struct log_line *line);

#endif
