/* The macros that a command's options define and undefine, in any spelling. */
#ifndef HIPSHIM_MACROS_H
#define HIPSHIM_MACROS_H

#include "command/command.h"

/* How an option reaches the preprocessor. An option on a later route overrides those on earlier routes,
 * whatever their order on the command line. */
enum macro_route {
    ROUTE_DRIVER,       /* -D, -U */
    ROUTE_PREPROCESSOR, /* -Wp, and -Xpreprocessor */
    ROUTE_FRONT_END,    /* -Xclang */
};

struct macro {
    bool named;        /* some option defines or undefines it */
    const char *value; /* NULL unless the last such option defines it */
    size_t index;      /* of that option */
    enum macro_route route;
};

/* The state of NAME after all the options. PASS_DEVICE means any device pass, and PASS_ALL ignores options
 * behind -Xarch_. */
struct macro command_macro(const struct command *cmd, const char *name, enum pass pass);

/* Whether TEXT is part of the name or the value in any of those options. */
bool command_macros_mention(const struct command *cmd, const char *text);

/* Whether NAME is defined in any pass. */
bool command_defines(const struct command *cmd, const char *name);

/* Adds an option that overrides the definition of NAME. */
void command_undefine(struct command *cmd, const char *name);

#endif
