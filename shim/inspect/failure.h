/* What the earlier tries of a retried command have printed. */
#ifndef HIPSHIM_FAILURE_H
#define HIPSHIM_FAILURE_H

#include "command/command.h"

/* Whether the output has this text, in which `*` stands for a part that varies. */
bool failure_shows(const struct command *cmd, const char *symptom);

bool failure_shows_any(const struct command *cmd, const char *const *symptoms);

/* The texts between START and the next of STOPS, without repeats. */
struct strings failure_quotes(const struct command *cmd, const char *start, const char *stops);

/* The names that the compiler has called undeclared or an unknown type. */
struct strings failure_undeclared_names(const struct command *cmd);

#endif
