/* Only clang's back end refuses inline PTX. A compile that stops at IR, as with -dc, would accept it, and the
 * link would name no line. */
#ifndef HIPSHIM_NVCC_ASSEMBLY_CHECK_H
#define HIPSHIM_NVCC_ASSEMBLY_CHECK_H

#include "nvcc/job.h"

/* If COMPILE is such a step and its SOURCE has assembly that the GPU lacks, this ends nvcc with that error.
 */
void check_inline_assembly(struct nvcc_job *job, const struct strings *compile, const char *source);

#endif
