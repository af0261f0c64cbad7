/* With -fgpu-rdc, clang renames a static device variable once it has seen the host use it. The kernels that
 * it has emitted by then keep the old name, which nothing defines, so the device link would fail. */
#ifndef HIPSHIM_NVCC_STATIC_VARIABLES_H
#define HIPSHIM_NVCC_STATIC_VARIABLES_H

#include "nvcc/job.h"

/* Whether the compile of SOURCE makes an object in which that can happen. */
bool may_lose_static_variables(const struct nvcc_job *job, const char *source);

/* Runs COMPILE, and runs it again in a way that avoids the fault if OBJECT shows it. */
void compile_keeping_static_variables(struct nvcc_job *job, const struct strings *compile,
                                      const char *object);

#endif
