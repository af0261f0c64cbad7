/* A tool whose first steps are hipshim's own code, like a shell's builtin. It is run and queried by its path
 * like any other, and only the runner knows that it calls a function where it would exec that path. */
#ifndef HIPSHIM_BUILTIN_H
#define HIPSHIM_BUILTIN_H

#include "base/text.h"

struct invocation {
    const char *file;
    struct strings argv, env;
};

struct builtin {
    const char *path; /* there need not be a file */
    /* Does the tool's work, and changes the invocation into what is to be exec'd. A NULL file means that the
     * tool has succeeded. */
    void (*start)(struct invocation *invocation);
    /* Optional, for a driver: the command that `start` would go on to, or none. It prints nothing. */
    struct strings (*inner_command)(const char *const *argv, const struct strings *env);
};

/* A call is for one tool, so this replaces any earlier one. */
void builtin_install(struct builtin builtin);

/* NULL unless PATH is that of the installed builtin. */
const struct builtin *builtin_at(const char *path);

#endif
