/* Which directives of a file the preprocessor is sure to act on, as far as the command line tells. */
#ifndef HIPSHIM_CONDITIONS_H
#define HIPSHIM_CONDITIONS_H

#include "command/command.h"
#include "inspect/sources/directives.h"

/* Start each file with a zeroed one. */
struct conditions {
    unsigned depth;
    unsigned doubt_depth; /* of the outermost branch that may be skipped; 0 if there is none */
    bool chain_is_done;   /* an earlier branch beside that one was taken */
};

/* Takes each DIRECTIVE of TEXT in turn, and says whether it stands only in include guards and in branches
 * that the command's macros choose. */
bool conditions_step(struct conditions *conditions, const struct command *cmd, const char *text,
                     const struct directive *directive);

#endif
