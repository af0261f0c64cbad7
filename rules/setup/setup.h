/* Rules in this folder supply what a build system lacks, before any compiler runs. They see a command whose
 * name is the step: ACTIVATION for `hipshim run` and `env`, or else a program that the build has started. */
#ifndef HIPSHIM_RULES_SETUP_H
#define HIPSHIM_RULES_SETUP_H

#include "config/rule.h"

#define ACTIVATION "hipshim"

/* Adds DIR at the end of PATH, where it cannot hide any program that the build would have found. */
void append_to_path(struct command *cmd, const char *dir);

#endif
