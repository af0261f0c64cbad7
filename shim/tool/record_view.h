/* Prints a log record as a readable comparison of the command before and after. */
#ifndef HIPSHIM_CLI_RECORD_VIEW_H
#define HIPSHIM_CLI_RECORD_VIEW_H

#include "base/json_text.h"

/* The text under KEY, or "". */
const char *record_text(struct json_object *object, const char *key);

/* The length of the list under KEY, or 0. */
size_t record_count(struct json_object *object, const char *key);

struct json_object *record_item(struct json_object *object, const char *key, size_t index);

void print_record(struct json_object *record);

#endif
