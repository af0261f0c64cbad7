/* Asks lld what it makes of bitcode. Whether the module flag, an -mllvm option or the linker's default
 * decides the code object version differs between releases, and between AMD's builds and others. */
#ifndef HIPSHIM_TRIAL_LINK_H
#define HIPSHIM_TRIAL_LINK_H

#include "command/command.h"
#include "objects/object.h"

/* The header that the command's lld gives BITCODE, with the file LIBRARY if that is not NULL. False if
 * they do not link. The answer is cached for all bitcode of the same producer and flag. */
bool trial_link(const struct command *cmd, const struct object *bitcode, const char *library,
                struct amdgpu_header *header);

#endif
