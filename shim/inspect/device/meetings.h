/* Which calls of warp functions can lack a lane that CUDA would wait for, in optimized IR with markers. */
#ifndef HIPSHIM_MEETINGS_H
#define HIPSHIM_MEETINGS_H

#include "inspect/device/ir.h"

/* What the source's calls have to check, by their line and column. All inlined copies of one share that. */
struct meetings {
    struct meeting *sites;
    size_t count, capacity;
};

/* With IS_RELOCATABLE, other files can call. */
void add_meetings(struct meetings *meetings, const struct ir_module *module, bool is_relocatable);

/* The first call that needs a check, and whose check would trap because of a lane that has exited. */
struct ir_finding undecided_meeting(const struct meetings *meetings);

/* The option that tells include/hipshim/cuda/warp.h of the checks. */
const char *option_for_checks(const struct meetings *meetings);

#endif
