/* Prints a log record as a readable comparison of the command before and after. */
#ifndef HIPSHIM_CLI_RECORD_VIEW_H
#define HIPSHIM_CLI_RECORD_VIEW_H

#include "base/json_text.h"

/* The text under KEY, or "". */
const char *record_text(struct json_object *object, const char *key);

/* The length of the list under KEY, or 0. */
size_t record_count(struct json_object *object, const char *key);

struct json_object *record_item(struct json_object *object, const char *key, size_t index);

/* One of a record's changes as in a diff. Each line starts with -, + or =. */
struct strings change_lines(struct json_object *change);
void print_change_line(const char *line);

/* The command before and after, and how it reached the tool. */
void print_commands(struct json_object *record);

/* Each change, below its rule and reason. */
void print_changes(struct json_object *record);

void print_warnings(struct json_object *record);

#endif
