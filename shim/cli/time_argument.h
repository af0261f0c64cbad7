/* Times as they stand in the log and as people type them. */
#ifndef HIPSHIM_CLI_TIME_ARGUMENT_H
#define HIPSHIM_CLI_TIME_ARGUMENT_H

#include <stdbool.h>
#include <time.h>

/* ISO 8601, down to the day at least. Without a zone it is UTC, as the log is. */
bool parse_timestamp(const char *text, time_t *time);

/* A timestamp, or an age such as 2h. A bare day counts whole, so it means its end if IS_END. */
time_t time_argument(const char *option, const char *text, bool is_end);

#endif
