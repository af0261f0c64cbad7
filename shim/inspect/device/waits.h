/* Loops in optimized IR that wait for another thread. Lanes of one wavefront cannot wait for each other. */
#ifndef HIPSHIM_WAITS_H
#define HIPSHIM_WAITS_H

#include "inspect/device/ir.h"

/* With 64 LANES, the first that may wait for the other warp of its wavefront. With 32, the first that is seen
 * to wait for a lane of its own warp. */
struct ir_finding wait_within_wavefront(const struct ir_module *module, unsigned lanes);

#endif
