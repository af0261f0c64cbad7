/* cufft.h and cufftXt.h. */
#ifndef HIPSHIM_CUDA_FFT_H
#define HIPSHIM_CUDA_FFT_H
#pragma GCC system_header

#include "complex_numbers.h"

#include "generated/enter_rocm.h"
#include <hipfft/hipfft.h>
#if defined(__cplusplus) && __has_include(<hipfft/hipfftXt.h>)
#include <hipfft/hipfftXt.h>
#endif
#include "generated/leave_rocm.h"

#include "generated/fft_names.h"

/* hipFFT declares these only for C++, and C would call them without a prototype. */
#ifndef __cplusplus
#undef cufftXtExec
#undef cufftXtGetSizeMany
#undef cufftXtMakePlanMany
#endif

#define _CUFFT_H_

/* Switches name these, and hipFFT never returns them. */
#define CUFFT_LICENSE_ERROR ((cufftResult)15)
#define CUFFT_MISSING_DEPENDENCY ((cufftResult)17)
#define CUFFT_NVRTC_FAILURE ((cufftResult)18)
#define CUFFT_NVJITLINK_FAILURE ((cufftResult)19)
#define CUFFT_NVSHMEM_FAILURE ((cufftResult)20)

#endif
