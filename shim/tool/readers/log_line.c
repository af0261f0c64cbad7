#include "tool/readers/log_line.h"

#include "base/message.h"

#include <ctype.h>
#include <limits.h>
#include <sys/param.h>

#define RECORD_START "{\"version\":"

static struct json_object *take_record(struct log_line *line)
{
    struct json_tokener *tokener = json_tokener_new();
    if (!tokener)
        fail(EXIT_NO_MEMORY, "out of memory");
    struct json_object *record =
        json_tokener_parse_ex(tokener, line->at, (int)MIN(line->end - line->at, INT_MAX));
    size_t length = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    if (!json_object_is_type(json_object_object_get(record, "changes"), json_type_array)) {
        json_object_put(record);
        return NULL;
    }
    line->at += length;
    return record;
}

struct json_object *log_line_next(struct log_line *line)
{
    for (;;) {
        while (line->at < line->end && isspace((unsigned char)*line->at))
            line->at++;
        if (line->at == line->end)
            return NULL;
        struct json_object *record = take_record(line);
        if (record)
            return record;
        line->is_damaged = true;
        const char *next =
            memmem(line->at + 1, (size_t)(line->end - line->at - 1), RECORD_START, strlen(RECORD_START));
        line->at = next ? next : line->end;
    }
}
