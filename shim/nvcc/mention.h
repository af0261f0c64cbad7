/* Spares a compile the extra passes that its source cannot need. */
#ifndef HIPSHIM_NVCC_MENTION_H
#define HIPSHIM_NVCC_MENTION_H

#include "nvcc/job.h"

/* Whether SOURCE is CUDA, and it or a header of its project may contain TEXT. No process is started. */
bool nvcc_source_may_mention(const struct nvcc_job *job, const char *source, const char *text);

#endif
