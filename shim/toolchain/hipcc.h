/* What hipcc does to arguments on their way to clang, which it runs through a shell. */
#ifndef HIPSHIM_HIPCC_H
#define HIPSHIM_HIPCC_H

#include "command/command.h"

/* Whether hipcc has to see the argument at INDEX to put the right command together. */
bool hipcc_acts_on(const struct command *cmd, size_t index);

/* Whether the argument at INDEX, on hipcc's command line, would reach clang as something else. */
bool hipcc_mangles(struct command *cmd, size_t index);

/* Whether the command, with its escapes, is too long to be one argument of a shell. */
bool is_too_long_for_a_shell(const struct command *cmd, bool with_response_files);

#endif
