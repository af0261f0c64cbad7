/* What is to be done for one try of a command. The engine decides it, and shim/wrapper/ completes it with the
 * delivery and the launcher and carries it out. `explain` prints it instead. */
#ifndef HIPSHIM_PLAN_H
#define HIPSHIM_PLAN_H

#include "engine/engine.h"
#include "inspect/probes.h"

/* How a run of arguments reaches the tool, other than as plain words on its command line. */
struct delivery_step {
    const char *action; /* "keep" or "expand" a response file of the user's, or "pack" into one of ours */
    const char *file;
    const char *reason;
    struct delivery_step *prev, *next;
};

/* One of the programs that clang's driver runs for a command. Fast mode runs them in its place. */
struct driver_job {
    size_t index;
    struct strings argv;
    struct strings temp_outputs;
    bool *needs; /* for the index of each earlier job, whether this one has to wait for it */
    struct driver_job *prev, *next;
};

struct plan {
    struct command *cmd; /* with the rules' changes, whether or not the mode lets them be made */
    bool makes_changes;
    struct probe probe;
    const char *refusal; /* why strict mode stops the command, or NULL */

    unsigned try_number; /* from 1; 0 for a command that could need no retry, and so is exec'd */
    int previous_status; /* of the try before */

    struct strings launcher;
    struct delivery_step *delivery;
    struct strings argv, env;     /* exactly what is run, from the launcher on */
    struct strings inner_command; /* what the tool runs, if it is a driver of our own */
    struct change *variables;     /* those that hipshim itself changes, and no rule */
    struct change *restored;      /* those that a way in had set, and that get the user's value back */
    struct driver_job *jobs;      /* in fast mode, what is run instead */
};

/* Applies the rules to CMD, and decides what the mode makes of the result. */
struct plan *plan_make(struct command *cmd, cure_guard *guard);

/* The program that does the work: the real tool, or what a driver of our own runs. */
static inline const char *plan_real_tool(const struct plan *plan)
{
    return plan->inner_command.count ? plan->inner_command.items[0] : plan->cmd->real;
}

/* Whether it has anything that belongs in the log. */
bool plan_is_worth_logging(const struct plan *plan);

#endif
