/* The test compiles with which build systems find out what works. */
#ifndef HIPSHIM_PROBES_H
#define HIPSHIM_PROBES_H

#include "command/command.h"

/* Whether the names of its files or its working directory show the command to be such a test. */
bool command_is_configure_probe(const struct command *cmd);

#endif
