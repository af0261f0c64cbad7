/* A compiler's link for the host: the files that its linker reads. */
#ifndef HIPSHIM_HOST_LINK_H
#define HIPSHIM_HOST_LINK_H

#include "base/hashtable.h"
#include "command/command.h"
#include "objects/bytes.h"

struct host_input {
    const char *path; /* of the object, or of the archive that holds it */
    struct bytes content;
    bool is_lazy;
    struct host_input *prev, *next;
};

/* The part of the linker's command that names inputs, or NULL if CMD links nothing. For lld, that is CMD. */
const struct command *host_linker_command(const struct command *cmd);

/* By -r, also as a flag for the linker. */
bool command_links_partially(const struct command *cmd);

/* Includes the files that only -Wl, or -Xlinker names. NULL for a command that does not link. */
struct host_input *host_link_inputs(const struct command *cmd);

/* Adds an input's undefined and defined global symbols to the sets, either of which may be NULL. False if the
 * input is not an ELF file. */
bool host_input_symbols(const struct host_input *input, struct string_set **undefined,
                        struct string_set **defined);

#endif
