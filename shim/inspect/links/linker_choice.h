/* Which linker a command runs. */
#ifndef HIPSHIM_LINKER_CHOICE_H
#define HIPSHIM_LINKER_CHOICE_H

#include "command/command.h"

/* Whether it is lld, or a link that may run lld. That is the default of AMD's clang, and never of GCC. */
bool command_may_link_with_lld(const struct command *cmd);

#endif
