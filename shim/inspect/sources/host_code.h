/* Whether the host half of a HIP compile depends on a macro, found by compiling it with two values. */
#ifndef HIPSHIM_HOST_CODE_H
#define HIPSHIM_HOST_CODE_H

#include "command/command.h"

/* True if the host pass succeeds with FLAG and either of the options ONE and OTHER, and emits different code.
 * It runs the compiler's front end twice, and writes no file. */
bool host_code_differs(struct command *cmd, const char *flag, const char *one, const char *other);

#endif
