/* Links bitcode with lld to learn which code object version it produces. That can depend on a module flag, an
 * -mllvm option or the linker's default, and differs between releases and between AMD's builds and others. */
#ifndef HIPSHIM_TRIAL_LINK_H
#define HIPSHIM_TRIAL_LINK_H

#include "command/command.h"
#include "objects/object.h"

/* Gets the ELF header that the command's lld produces for BITCODE, linked with the file LIBRARY unless that
 * is NULL. False if the link fails. The answer is cached for all bitcode with the same producer and flag. */
bool trial_link(const struct command *cmd, const struct object *bitcode, const char *library,
                struct amdgpu_header *header);

#endif
