/* Gets a changed command's arguments to the compiler or linker intact. */
#ifndef HIPSHIM_DELIVERY_H
#define HIPSHIM_DELIVERY_H

#include "command/command.h"

/* Appends the arguments to ARGV. Those that a command line cannot carry go into response files in memory. */
void delivery_add_arguments(struct command *cmd, struct strings *argv);

#endif
