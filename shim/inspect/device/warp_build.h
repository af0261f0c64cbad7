/* What the rule warp-masks and nvcc both do for include/hipshim/cuda/warp.h. */
#ifndef HIPSHIM_WARP_BUILD_H
#define HIPSHIM_WARP_BUILD_H

#include "inspect/device/ir.h"

#define WARP_MARKERS_OPTION "-DHIPSHIM_WARP_MARKERS"

/* It follows -mllvm. Without it, the optimizer can split a loop that tests the lane at both ends. */
#define KEEP_LOOPS_WHOLE "-simplifycfg-max-small-block-size=-1"

#define WHY_WARP_FLAGS                                                                                       \
    "A lane that only receives may pass a variable that it has not set, and no loop may be split by lane."

/* The options that keep the optimizer from breaking what CUDA allows. */
struct strings warp_flags(void);

/* In optimized IR, the first wait, shift or barrier that a wavefront of so many LANES cannot run as CUDA
 * does. */
struct ir_finding fault_in_wavefront(const struct ir_module *module, unsigned lanes);

#endif
