/* A command and its changes as one line of JSON. docs/log.md has the format. */
#ifndef HIPSHIM_RECORD_H
#define HIPSHIM_RECORD_H

#include "command/command.h"

enum {
    RECORD_VERSION = 1
};

struct buffer record_line(const struct command *cmd);

#endif
