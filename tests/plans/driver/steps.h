/* The commands that are no call of a tool: `$ setup NAME ARG...` and `$ hiprtc OPTION...`. */
#ifndef HIPSHIM_TESTS_STEPS_H
#define HIPSHIM_TESTS_STEPS_H

#include "engine/plan.h"

bool is_step(const struct strings *command);

/* FAILURE is the output of the earlier tries, or NULL. */
const struct plan *step_plan(const struct strings *command, const char *failure);

#endif
