/* Threads that have to meet, in a warp function or at a barrier, in optimized IR with markers. */
#ifndef HIPSHIM_MEETINGS_H
#define HIPSHIM_MEETINGS_H

#include "inspect/device/ir.h"

/* The lines of calls to warp functions. One line can stand for several calls, and so be in several lists. */
struct meeting_lines {
    struct strings checked;    /* some lanes can call while others of their warp go to another call */
    struct strings awaited;    /* lanes that are absent are sure to go to another call */
    struct strings after_exit; /* lanes that are absent may have exited */
};

/* Returns false if a line is not known. */
bool add_meeting_lines(const struct ir_module *module, struct meeting_lines *lines);

/* Those on which a lane of the mask is never absent in code that is exact. */
struct strings lines_that_need_all_lanes(const struct meeting_lines *lines);

/* A barrier in two arms of a branch that the warps of one wavefront can take apart. */
struct ir_finding split_barrier(const struct ir_module *module);

#endif
