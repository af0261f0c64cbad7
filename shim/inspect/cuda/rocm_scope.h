/* The two headers between which the CUDA layer reads ROCm's. include/hipshim/cuda/base.h explains them. */
#ifndef HIPSHIM_INSPECT_CUDA_ROCM_SCOPE_H
#define HIPSHIM_INSPECT_CUDA_ROCM_SCOPE_H

const char *enter_rocm_text(void);
const char *leave_rocm_text(void);

#endif
