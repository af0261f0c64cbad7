/* cuda_fp16.h. */
#ifndef HIPSHIM_CUDA_FP16_H
#define HIPSHIM_CUDA_FP16_H
#pragma GCC system_header

#include "runtime.h"

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#define HIPSHIM_ONE __half
#define HIPSHIM_PAIR __half2
#define HIPSHIM_ONE_RAW __half_raw
#define HIPSHIM_PAIR_RAW __half2_raw
#define HIPSHIM_NAME(before, after) before##half##after
#define HIPSHIM_BITS hipshim_cuda::narrow<10>
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define HIPSHIM_CONVERTS 1
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define HIPSHIM_HAS_OPERATORS 1
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define HIPSHIM_HAS_PAIR_OPERATORS 1
#endif
#include "narrow_float.h"

#ifdef __cplusplus
#ifndef CUDA_NO_HALF
typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
#endif

extern "C++" HIPSHIM_FUNCTION __half2 __half2half2(__half value)
{
    return {value, value};
}

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#endif

#endif
