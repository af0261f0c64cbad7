/* What every way in yields, and all that the rest of a call knows of it. */
#ifndef HIPSHIM_REQUEST_H
#define HIPSHIM_REQUEST_H

#include "toolchain/resolve.h"

struct request {
    struct tool_request tool;
    const char *const *argv; /* without the tool's name */
    struct strings env;
};

/* For a tool and its arguments as a user types them after `hipshim exec`. */
struct request request_as_typed(const char *const *words);

/* Whether HIPSHIM_MODE is off. It reads no config file, so it works when one is broken. */
bool shim_is_turned_off(const struct strings *env);

/* For a rule whose work is done outside the engine. False while the shim is off, for the same reason. */
bool rule_is_disabled(const char *id, const struct strings *env);

#endif
