/* clang lists the dependencies of the host pass. NVIDIA's nvcc also lists a header that is included only
 * under
 * __CUDA_ARCH__, and without it an edit of that header would leave a stale object. */
#ifndef HIPSHIM_NVCC_DEVICE_HEADERS_H
#define HIPSHIM_NVCC_DEVICE_HEADERS_H

#include "nvcc/job.h"

/* If COMPILE lists the dependencies of SOURCE, this adds such headers to them. */
void add_device_headers(const struct nvcc_job *job, struct strings *compile, const char *source);

#endif
