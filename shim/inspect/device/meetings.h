/* Threads that have to meet, in a warp function or at a barrier, in optimized IR with markers. */
#ifndef HIPSHIM_MEETINGS_H
#define HIPSHIM_MEETINGS_H

#include "inspect/device/ir.h"

/* Adds to LINES the line of each warp function that some lanes can call while others of their warp are on
 * their way to another call. Returns false if a line is not known. */
bool add_lines_that_may_meet(const struct ir_module *module, struct strings *lines);

/* A barrier in two arms of a branch that the warps of one wavefront can take apart. */
struct ir_finding split_barrier(const struct ir_module *module);

#endif
