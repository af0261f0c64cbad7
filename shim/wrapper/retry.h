/* Runs a command that could need a retry: first without the cures, then with those that its errors call for.
 */
#ifndef HIPSHIM_RETRY_H
#define HIPSHIM_RETRY_H

#include "base/process.h"
#include "engine/plan.h"

enum {
    MOST_TRIES = 10
};

/* False if the command reads or writes a pipe by name, which a first try would use up. */
bool retry_is_possible(const struct command *cmd);

/* Runs PLAN, and returns only if that succeeds. A failure is logged, and ends hipshim as it ended the tool.
 */
void retry_end_if_it_fails(struct plan *plan);

/* Plans the command afresh. FAILURE is the plain output of all the tries so far. */
typedef struct plan *retry_planner(const void *context, const char *failure);

/* The caller has logged FIRST if that changes anything. It ends as the last try did, with only its output. */
void retry_run(struct plan *first, retry_planner *plan_again, const void *context) __attribute__((noreturn));

#endif
