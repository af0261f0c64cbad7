/* Keeps NVIDIA's toolkit out of a command that is to use hipshim's. */
#ifndef HIPSHIM_TOOLKIT_PATHS_H
#define HIPSHIM_TOOLKIT_PATHS_H

#include "command/command.h"

/* Leads the folders, libraries and run paths that lie in another CUDA toolkit to the one at TOP. */
void command_use_toolkit(struct command *cmd, const char *top);

#endif
