/* The steps of one call of nvcc, in their order. */
#ifndef HIPSHIM_NVCC_STEPS_H
#define HIPSHIM_NVCC_STEPS_H

#include "nvcc/job.h"

void nvcc_run_steps(struct nvcc_job *job) __attribute__((noreturn));

#endif
