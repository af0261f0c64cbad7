/* A plan as one line of JSON. docs/log.md has the format. */
#ifndef HIPSHIM_RECORD_H
#define HIPSHIM_RECORD_H

#include "engine/plan.h"

enum {
    RECORD_VERSION = 1
};

struct buffer record_line(const struct plan *plan);

#endif
