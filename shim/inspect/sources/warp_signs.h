/* Whether a CUDA file, which is not preprocessed, can have anything that shim/inspect/device would find. */
#ifndef HIPSHIM_WARP_SIGNS_H
#define HIPSHIM_WARP_SIGNS_H

#include <stdbool.h>

/* A warp function, a read that can be a wait, or with 64 lanes a barrier that can be in an arm of a branch.
 */
bool has_signs_of_warps(const char *text, bool has_64_lanes);

#endif
