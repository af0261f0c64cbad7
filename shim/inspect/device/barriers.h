/* Barriers that the two warps of a wavefront cannot pass, in optimized IR. */
#ifndef HIPSHIM_BARRIERS_H
#define HIPSHIM_BARRIERS_H

#include "inspect/device/ir.h"

/* A barrier that one warp of a wavefront can skip, and then come to another. */
struct ir_finding split_barrier(const struct ir_module *module);

#endif
