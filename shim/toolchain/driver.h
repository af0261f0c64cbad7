/* A compiler driver that hipshim supplies where the real one is missing. shim/wrapper/drivers.c lists them.
 */
#ifndef HIPSHIM_DRIVER_H
#define HIPSHIM_DRIVER_H

#include "base/builtin.h"
#include "toolchain/resolve.h"

struct driver {
    const char *rule; /* the id of the rule that logs its use, and whose disabling takes it away */
    /* The path at which it stands in for this tool, which was not found. NULL if it does not. */
    const char *(*path_for)(const struct tool_request *tool, const struct strings *env);
    struct builtin builtin; /* without a path */
};

#endif
