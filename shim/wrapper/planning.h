/* Makes the plans of a call, complete with the launcher, the arguments and the environment to run. */
#ifndef HIPSHIM_PLANNING_H
#define HIPSHIM_PLANNING_H

#include "engine/plan.h"
#include "toolchain/chain.h"

/* A request whose real tool has been found. */
struct call {
    const char *name, *real;
    const char *masquerade; /* a compiler cache that the caller put before the tool, or NULL */
    const char *const *argv;
    struct strings env;
    bool is_explained; /* nothing runs, so our own stdout and stderr say nothing about the caller */
};

/* The first try or, given the output of FAILURE, a retry. */
struct plan *plan_try(const struct call *call, const char *failure);

/* If CURED changes a probe whose answer must be the bare tool's, the plan that gets that answer. Else NULL.
 */
struct plan *plan_bare_probe(const struct call *call, const struct plan *cured);

/* The call as it came. It reads neither the command nor the settings, so the plan has no `cmd`. */
struct plan *plan_unchanged(const struct call *call, enum chain_mark mark);

/* The command as the real tool would get it without any rule. */
struct command *call_command(const struct call *call);

#endif
