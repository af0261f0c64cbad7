/* Any bytes but a password survive JSON, and any line can be read as a log's. */
#include "fuzz.h"

#include "base/passwords.h"
#include "tool/readers/log_line.h"

void fuzz(const char *data, size_t size)
{
    struct json_object *text = json_tokener_parse(json_line(json_text(data)).data);
    assert(equal(json_bytes(text), data) || without_passwords(data) != data);
    json_object_put(text);
    struct log_line line = {.at = data, .end = data + size};
    for (struct json_object *record; (record = log_line_next(&line));)
        json_object_put(record);
}
