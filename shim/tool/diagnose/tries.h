/* diagnose --try: runs a failed command again, with one change at a time. */
#ifndef HIPSHIM_DIAGNOSE_TRIES_H
#define HIPSHIM_DIAGNOSE_TRIES_H

#include "tool/diagnose/changes.h"
#include "tool/diagnose/local_command.h"

struct try_result {
    struct trial_change change; /* without a config for the first two, which need none */
    bool passes;
    const char *error; /* the first, if it does not */
    struct try_result *next;
};

/* The first try is without hipshim, the second has its present rules, and the others add a change to those.
 * It stops if one of the first two passes. The command and the progress go to stderr. */
struct try_result *run_tries(const struct local_command *local);

#endif
