/* cufft.h. */
#ifndef HIPSHIM_CUDA_FFT_H
#define HIPSHIM_CUDA_FFT_H
#pragma GCC system_header

#include "complex_numbers.h"

#include "generated/enter_rocm.h"
#include <hipfft/hipfft.h>
#include "generated/leave_rocm.h"

#include "generated/fft_names.h"

#define _CUFFT_H_

/* Switches name it, and hipFFT never returns it. */
#define CUFFT_LICENSE_ERROR ((cufftResult)15)

#endif
