/* The `hipshim` command. Each subcommand is a file that defines a SUBCOMMAND. */
#ifndef HIPSHIM_CLI_H
#define HIPSHIM_CLI_H

#include "base/text.h"

#include <popt.h>

struct subcommand {
    const char *name;
    const char *operands; /* as the usage line shows them */
    const char *summary;
    const struct poptOption *options; /* or NULL */
    size_t least_operands, most_operands;
    bool is_hidden;     /* from the list of commands, because programs run it more than people do */
    bool takes_command; /* options end at the first operand */
    int (*run)(const struct strings *operands);
};

#define ANY_NUMBER ((size_t)-1)

#define SUBCOMMAND(name)                                                                                     \
    static const struct subcommand name;                                                                     \
    __attribute__((                                                                                          \
        used, section("hipshim_subcommands"))) static const struct subcommand *const name##_entry = &(name); \
    static const struct subcommand name

/* All of them, sorted by name and ending in NULL. */
const struct subcommand *const *subcommands(void);

int cli_main(int argc, const char **argv);

#endif
