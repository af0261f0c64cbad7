/* Compiler caches and build farms, before the shim and behind it. */
#ifndef HIPSHIM_LAUNCHER_H
#define HIPSHIM_LAUNCHER_H

#include "command/command.h"

/* The words to put before the real compiler, if any. It adds to ENV what the launcher needs. */
struct strings launcher_for(struct command *cmd, const char *masquerade, struct strings *env);

#endif
