/* Barriers that the two warps of a wavefront cannot pass, in optimized IR. */
#ifndef HIPSHIM_BARRIERS_H
#define HIPSHIM_BARRIERS_H

#include "inspect/device/ir.h"

/* A barrier in two arms of a branch that the warps of one wavefront can take apart. */
struct ir_finding split_barrier(const struct ir_module *module);

#endif
