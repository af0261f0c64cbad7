/* Logs the variables that hipshim changes other than by a rule. The runner compares the environment of each
 * program that it starts with hipshim's own, so the code that changes a variable has nothing to remember. */
#ifndef HIPSHIM_VARIABLE_LOG_H
#define HIPSHIM_VARIABLE_LOG_H

#include "engine/plan.h"

/* Lists them in the plan, so that they share its record if it has one. */
void plan_list_variables(struct plan *plan);

/* Writes a record if PROGRAM is about to get a variable in ENV that is changed and not yet logged. */
void log_changed_variables(const char *program, const struct strings *env);

#endif
