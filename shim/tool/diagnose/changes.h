/* The changes that --try makes to a failed command, one at a time. */
#ifndef HIPSHIM_DIAGNOSE_CHANGES_H
#define HIPSHIM_DIAGNOSE_CHANGES_H

#include "command/command.h"

struct trial_change {
    const char *title;
    const char *config; /* the text of a config file that makes it */
    const char *risk;
    const char *group; /* once a change passes, the others of its group are not tried; or NULL */
    struct trial_change *next;
};

/* Those that can make a difference to CMD. */
struct trial_change *changes_to_try(struct command *cmd);

#endif
