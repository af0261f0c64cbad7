/* Decides whether a failed try is followed by another. The run loop and the hipRTC library both ask here. */
#ifndef HIPSHIM_RETRY_H
#define HIPSHIM_RETRY_H

#include "engine/plan.h"

enum {
    MOST_TRIES = 10
};

struct retry {
    /* Plans the command afresh. FAILURE is the output of all the tries so far, as plain_lines() gives it. */
    struct plan *(*plan_again)(const void *context, const char *failure);
    const void *context;

    unsigned failed_tries;
    struct buffer failure;
    struct plan *latest; /* the last result of plan_again, whose warnings hold even if it is not tried */
};

/* The plan to try now that FAILED has ended with this OUTPUT. NULL if that calls for no other changes. */
struct plan *retry_after(struct retry *retry, const struct plan *failed, const char *output);

#endif
