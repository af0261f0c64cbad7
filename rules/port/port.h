/* What the rules share that supply headers of include/hipshim/port. */
#ifndef HIPSHIM_RULES_PORT_H
#define HIPSHIM_RULES_PORT_H

#include "config/rule.h"

/* Whether it compiles HIP whose sources may contain any of WORDS, which are separated by spaces. */
bool hip_sources_mention(struct command *cmd, const char *words);

/* Whether it compiles HIP, or host code for which the command line chooses HIP's AMD platform. */
bool command_compiles_for_hip(const struct command *cmd);

/* Defines HIPSHIM_ADD_NAME for each of NAMES that a try has found undeclared or without a fitting overload.
 * Returns false if there is none. */
bool ask_for_missed_names(struct command *cmd, const char *names);

/* Puts DIR first on the search path, so that its headers wrap or replace HIP's. DIR may be NULL. */
void search_first(struct command *cmd, const char *dir);

#endif
