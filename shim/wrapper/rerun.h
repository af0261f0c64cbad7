/* What it takes to run a command a second time as if it were the first. */
#ifndef HIPSHIM_RERUN_H
#define HIPSHIM_RERUN_H

#include "command/command.h"

#include <sys/types.h>

/* False if the command reads or writes a pipe by name, which a first run would use up. */
bool rerun_is_possible(const struct command *cmd);

struct checkpoint {
    off_t stdin_offset; /* -1 unless a source is read from there */
    struct strings outputs, identities;
};

/* Notes the state of the command's outputs. A source that is piped to stdin is copied into memory. */
struct checkpoint checkpoint_take(const struct command *cmd);

/* Removes the outputs that have been written since, and rewinds stdin. */
void checkpoint_restore(const struct checkpoint *checkpoint);

#endif
