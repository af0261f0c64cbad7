/* What `hipshim log` prints by default: a few lines for each rule, however many commands the log has. */
#ifndef HIPSHIM_LOG_OVERVIEW_H
#define HIPSHIM_LOG_OVERVIEW_H

#include "base/json_text.h"

struct log_overview;

/* If RULES is not empty, the overview leaves out the changes of other rules. */
struct log_overview *log_overview_new(const struct strings *rules);

/* It keeps no memory from alloc(), so the caller may release that after each record. */
void log_overview_add(struct log_overview *overview, struct json_object *record);

/* Prints the overview, if it has any record, and frees it. */
void log_overview_finish(struct log_overview *overview);

#endif
