/* What every CUDA header starts with: HIP's runtime, read once, and CUDA's version and qualifiers.
 *
 * ROCm's headers are always read between generated/enter_rocm.h and generated/leave_rocm.h. In between they
 * see their own platform macros and none of CUDA's. Their names that this layer defines anew, such as float4
 * and warpSize, get the suffix _of_rocm there. shim/inspect/cuda/rocm_scope.c has the lists. */
#ifndef HIPSHIM_CUDA_BASE_H
#define HIPSHIM_CUDA_BASE_H
#pragma GCC system_header

#ifdef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#error "This file has included HIP's headers already. It can use those or CUDA's, but not both."
#endif

#include <float.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __HIP__
#define HIPSHIM_COMPILES_KERNELS
#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIM_DEVICE_PASS
#endif

/* nvcc has renamed these in clang's own headers. */
#undef powi
#undef powif

/* nvcc's sources have these without asking. */
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "warp.h"

#define HIPSHIM_ADD___brkpt
#define HIPSHIM_ADD___dp4a
#define HIPSHIM_ADD___grid_constant__
#define HIPSHIM_ADD___ldca
#define HIPSHIM_ADD___ldcg
#define HIPSHIM_ADD___ldcs
#define HIPSHIM_ADD___ldcv
#define HIPSHIM_ADD___ldg
#define HIPSHIM_ADD___ldlu
#define HIPSHIM_ADD___stcg
#define HIPSHIM_ADD___stcs
#define HIPSHIM_ADD___stwb
#define HIPSHIM_ADD___stwt
#define HIPSHIM_ADD___trap
#include "../port/intrinsics.h"
#endif

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define HIP_API_PER_THREAD_DEFAULT_STREAM
#endif

#include "generated/enter_rocm.h"
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__
#endif
#include <hip/hip_version.h>
#if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR < 502
#error "hipshim's CUDA needs HIP 5.2 or later."
#elif HIP_VERSION_MAJOR >= 6
#define HIPSHIM_HAS_HIP_6
#endif

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
#include "generated/per_thread_macros.h"
#endif

/* A cudaError_t may be ignored without a warning. */
#pragma push_macro("nodiscard")
#undef nodiscard
#define nodiscard
#include <hip/hip_runtime_api.h>
#pragma pop_macro("nodiscard")

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
#ifdef __cplusplus
#define HIPSHIM_WRAPPER inline
#else
#define HIPSHIM_WRAPPER extern __inline__ __attribute__((gnu_inline, always_inline))
#endif
#include "generated/per_thread_calls.h"
#undef HIPSHIM_WRAPPER
#endif

#include <hip/library_types.h>
#ifdef HIPSHIM_COMPILES_KERNELS
/* These are renamed only here, because structs of the API have members of the same names. */
#define threadIdx threadIdx_of_rocm
#define blockIdx blockIdx_of_rocm
#define blockDim blockDim_of_rocm
#define gridDim gridDim_of_rocm
#include <hip/hip_runtime.h>
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
#endif
#include "generated/leave_rocm.h"

/* HIP leaves these defined, and CUDA's sources use the names. */
#undef CUDA_SUCCESS
#undef HW_ID
#undef MASK1
#undef MASK2

#include "generated/version.h"
#include "qualifiers.h"

#ifndef HIPSHIM_CUDA_ARCH
#define HIPSHIM_CUDA_ARCH HIPSHIM_HIGHEST_CUDA_ARCH
#endif

#define CUDAAPI
#define CUDARTAPI
#define CUDA_CB
#define CUDART_CB

/* What the host is told of a GPU: the model that its kernels were compiled for, in place of the hardware. */
enum {
    hipshim_warp_size = 32,
    hipshim_capability_major = HIPSHIM_HIGHEST_CUDA_ARCH / 100,
    hipshim_capability_minor = HIPSHIM_HIGHEST_CUDA_ARCH / 10 % 10
};

static __inline__ hipError_t hipshim_device_attribute(int *value, hipDeviceAttribute_t attribute, int device)
{
    hipError_t status = hipDeviceGetAttribute(value, attribute, device);
    if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize)
        *value = hipshim_warp_size;
    if (status == hipSuccess && attribute == hipDeviceAttributeComputeCapabilityMajor)
        *value = hipshim_capability_major;
    if (status == hipSuccess && attribute == hipDeviceAttributeComputeCapabilityMinor)
        *value = hipshim_capability_minor;
    return status;
}

static __inline__ hipError_t hipshim_cuda_version(int *version)
{
    if (!version)
        return hipErrorInvalidValue;
    *version = HIPSHIM_CUDA_VERSION;
    return hipSuccess;
}

#endif
