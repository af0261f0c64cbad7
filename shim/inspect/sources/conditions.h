/* Works out from the command line which directives of a file the preprocessor is certain to process. */
#ifndef HIPSHIM_CONDITIONS_H
#define HIPSHIM_CONDITIONS_H

#include "command/command.h"
#include "inspect/sources/directives.h"

/* Start each file with a zeroed one. */
struct conditions {
    unsigned depth;
    unsigned doubt_depth; /* the depth of the outermost branch that may be skipped, or 0 */
    bool chain_is_done;   /* an earlier branch of the same #if was taken */
};

/* Call this for each DIRECTIVE of TEXT in order. It returns whether the directive is enclosed only by include
 * guards and by branches that the command's macros select. */
bool conditions_step(struct conditions *conditions, const struct command *cmd, const char *text,
                     const struct directive *directive);

#endif
