/* Behind ccache, the whole command is looked up first, since a hit then costs no preprocessor. Fast mode is
 * ccache's prefix command, so it runs only on a miss, and ccache stores its result. */
#ifndef HIPSHIM_FAST_WHOLE_COMMAND_H
#define HIPSHIM_FAST_WHOLE_COMMAND_H

#include "engine/plan.h"

/* The environment in which the ccache of PLAN runs `hipshim /PATH/COMPILER ARG...` on a miss. Empty if PLAN
 * is no compile behind ccache. */
struct strings whole_command_environment(const struct plan *plan);

/* Whether hipshim's ARGUMENTS are such a command. A prefix of ccache's can have no option of its own. */
bool whole_command_is_miss(const char *const *arguments, const struct strings *env);

/* The plan for the COMMAND of such a miss, with ccache as the launcher of its passes. */
struct plan *whole_command_plan(const char *const *command, const struct strings *env);

#endif
