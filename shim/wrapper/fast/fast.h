/* Fast mode: hipshim runs clang's own jobs, in parallel. docs/fast.md explains it. */
#ifndef HIPSHIM_FAST_H
#define HIPSHIM_FAST_H

#include "base/process.h"
#include "engine/plan.h"

/* Whether fast mode is on and the command is of a kind that it can speed up. It looks at no file. */
bool fast_applies(const struct plan *plan);

/* Asks the driver for plan->jobs, to show them. Returns why the command would run the ordinary way, or NULL.
 */
const char *fast_explain(struct plan *plan);

/* The result of a command that succeeds, or that has an error in its source. Any other is unknown, and the
 * command must be run the ordinary way, which gets past a full disk, a damaged cache or a lost worker. */
struct process_result fast_run(struct plan *plan);

/* Runs the COMMAND whose result ccache does not have; see whole_command.h. Returns the exit status. */
int fast_run_on_miss(const char *const *command, const struct strings *env);

#endif
