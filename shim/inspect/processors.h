/* The processors that a command's device passes compile for. */
#ifndef HIPSHIM_PROCESSORS_H
#define HIPSHIM_PROCESSORS_H

#include "command/command.h"

/* The names have no features and no duplicates. `native` gives the processors of the GPUs present. */
struct strings command_processors(const struct command *cmd);

#endif
