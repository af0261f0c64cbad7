/* Replaces a range of arguments with other arguments. */
#ifndef HIPSHIM_SPLICE_H
#define HIPSHIM_SPLICE_H

#include "command/command.h"

/* Puts WORDS in the place of the COUNT arguments at INDEX. Returns the index of what follows them. */
size_t command_splice(struct command *cmd, size_t index, size_t count, const struct strings *words);

/* The value of NAME=VALUE or NAME VALUE at INDEX, or NULL. *COUNT is set to the number of arguments that it
 * spans. This also works for another compiler's options, whose values classify.c mistakes for inputs or
 * options. */
const char *command_value_of(const struct command *cmd, size_t index, const char *name, size_t *count);

#endif
