/* Parses the times in the log and those that people type. */
#ifndef HIPSHIM_CLI_TIME_ARGUMENT_H
#define HIPSHIM_CLI_TIME_ARGUMENT_H

#include <stdbool.h>
#include <time.h>

/* Parses ISO 8601 with at least a full date. Without a time zone it means UTC, which the log uses. */
bool parse_timestamp(const char *text, time_t *time);

/* Parses a timestamp, or an age such as 2h. A date without a time means the end of that day if IS_END is set,
 * and otherwise its start. */
time_t time_argument(const char *option, const char *text, bool is_end);

#endif
