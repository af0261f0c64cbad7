/* The two headers between which the CUDA layer reads ROCm's. include/hipshim/cuda/base.h explains them. */
#ifndef HIPSHIM_INSPECT_CUDA_ROCM_SCOPE_H
#define HIPSHIM_INSPECT_CUDA_ROCM_SCOPE_H

const char *enter_rocm_text(void);
const char *leave_rocm_text(void);

/* The part of the latter that hides the macros of HIP and of AMD's GPUs. */
const char *hide_platform_text(void);

/* hipRTC has read ROCm's headers before any source, so there the layer's own names get a suffix instead. */
const char *rename_own_text(void);

#endif
