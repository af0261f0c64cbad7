/* Which of clang's two offload drivers links a command. The old one takes the archs from the command line and
 * runs lld itself. The new one, the default from clang 23, has clang-linker-wrapper find the device code. */
#ifndef HIPSHIM_OFFLOAD_DRIVER_H
#define HIPSHIM_OFFLOAD_DRIVER_H

#include "toolchain/toolchain.h"

/* What clang prints for -### of a link with OPTION, which may be NULL, and the command's choice of driver. */
const char *link_dry_run(struct command *cmd, const char *option);

/* Whether the link of a HIP command goes through the wrapper. It may ask the toolchain. */
bool command_uses_new_driver(struct command *cmd);

/* Whether it does so as it is, for a clang link that lacks --hip-link. */
bool command_runs_linker_wrapper(struct command *cmd);

/* Whether --no-offload-new-driver would give it the old driver, which clang 24 no longer has. */
bool command_can_use_old_driver(struct command *cmd);

/* It only links device code, and the wrapper takes the archs from the objects. */
bool command_takes_archs_from_objects(struct command *cmd);

#endif
