/* Where records go. */
#ifndef HIPSHIM_LOG_H
#define HIPSHIM_LOG_H

#include "engine/plan.h"

/* Past this size the default log becomes the one older file, named with ROTATED_LOG_SUFFIX. */
enum {
    LOG_SIZE_LIMIT = 4 << 20
};
#define ROTATED_LOG_SUFFIX ".1"

/* NULL if the log is no file. */
const char *log_path(const struct settings *settings, const struct strings *env);

/* Appends the plan's record. It never fails. */
void log_plan(const struct plan *plan);

#endif
