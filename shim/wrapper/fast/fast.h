/* Fast mode: hipshim runs clang's own jobs, in parallel. docs/fast.md explains it. It handles only commands
 * that succeed. After any failure the caller runs the command the ordinary way, which gives the real errors,
 * and gets past a full disk, a damaged cache or a lost worker. */
#ifndef HIPSHIM_FAST_H
#define HIPSHIM_FAST_H

#include "base/process.h"
#include "engine/plan.h"

/* Whether fast mode is on and the command is of a kind that it can speed up. It looks at no file. */
bool fast_applies(const struct plan *plan);

/* Asks the driver for plan->jobs, to show them. Returns why the command would run the ordinary way, or NULL.
 */
const char *fast_explain(struct plan *plan);

/* False if the command must still be run the ordinary way. */
bool fast_run(struct plan *plan, struct process_result *result);

#endif
