/* Whether the warps of a CUDA source can be exact on an AMD GPU. docs/warps.md has what is refused. */
#ifndef HIPSHIM_NVCC_WARP_CHECK_H
#define HIPSHIM_NVCC_WARP_CHECK_H

#include "nvcc/job.h"

/* Ends nvcc with an error if they cannot, and else tells the COMPILE of SOURCE what to check at run time. */
void check_warps(struct nvcc_job *job, struct strings *compile, const char *source);

#endif
