/* Finds the file that -lNAME stands for, as a linker does. */
#ifndef HIPSHIM_LIBRARY_PATH_H
#define HIPSHIM_LIBRARY_PATH_H

#include "command/command.h"

struct library_path {
    struct strings dirs;
    size_t probes;             /* how many folders have been tried so far */
    struct listed_file *files; /* once that number is large: the first folder that has each file name */
};

/* The -L folders of CMD. */
struct library_path library_path_of(const struct command *cmd);

/* NAME is what follows -l. NULL if there is no such library. */
const char *library_path_find(struct library_path *path, const char *name, bool only_static);

#endif
