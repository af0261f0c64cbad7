/* The headers that stand in for CUDA's in a HIP compile. */
#ifndef HIPSHIM_RULES_STAND_INS_H
#define HIPSHIM_RULES_STAND_INS_H

#include "command/command.h"

/* The folder that has the stand-in for the header NAME and nothing else, or NULL. */
const char *folder_with_stand_in(const char *name);

/* False if a source that includes NAME may be CUDA as written, and would mean something else in HIP. */
bool stand_in_fits(struct command *cmd, const char *name);

#endif
