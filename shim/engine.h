/* Applies the rules to a command. */
#ifndef HIPSHIM_ENGINE_H
#define HIPSHIM_ENGINE_H

#include "command.h"

/* Leaves the result in CMD, whatever the mode: the caller decides whether to run it. */
void engine_rewrite(struct command *cmd);

/* For strict mode: the rules that fired, each with its reason. */
const char *engine_refusal(const struct command *cmd);

#endif
