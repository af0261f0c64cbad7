/* Applies the rules to a command. */
#ifndef HIPSHIM_ENGINE_H
#define HIPSHIM_ENGINE_H

#include "config/rule.h"

/* Leaves the result in CMD, whatever the mode: the caller decides whether to run it. */
void engine_rewrite(struct command *cmd);

/* A part of that, for a rule that asks what later ones would make of a command of its own. */
void engine_run_phases(struct command *cmd, enum phase first, enum phase last);

#endif
