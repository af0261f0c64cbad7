/* The files that a link reads. */
#ifndef HIPSHIM_LINK_INPUTS_H
#define HIPSHIM_LINK_INPUTS_H

#include "command/command.h"
#include "objects/bytes.h"

struct link_input {
    const char *path;     /* of the object, or of the archive that holds it */
    struct bytes content; /* it stays mapped */
    bool is_lazy;         /* the link takes it only if it defines a symbol that is needed */
};

/* Returns false to stop. */
typedef bool link_input_visitor(const struct link_input *input, void *context);

/* Visits each object in order, including archive members and the -l libraries that are in an -L folder. */
void command_visit_link_inputs(const struct command *cmd, link_input_visitor *visit, void *context);

/* The same, but an archive is visited as one file. The visitor may unmap the content. */
void command_visit_link_files(const struct command *cmd, link_input_visitor *visit, void *context);

#endif
