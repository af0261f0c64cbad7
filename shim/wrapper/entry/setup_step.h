/* Runs the rules of rules/setup/, which act on a build's environment and not on a compile. */
#ifndef HIPSHIM_SETUP_STEP_H
#define HIPSHIM_SETUP_STEP_H

#include "command/command.h"

/* Applies them to the step NAME, and logs the changes if LOGS. NULL if the step is to go on unchanged. */
struct command *setup_step(const char *name, const char *real, const char *const *argv,
                           const struct strings *env, bool logs);

#endif
