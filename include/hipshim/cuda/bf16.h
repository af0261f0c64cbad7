/* cuda_bf16.h. */
#ifndef HIPSHIM_CUDA_BF16_H
#define HIPSHIM_CUDA_BF16_H
#pragma GCC system_header

#include "fp16.h"

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define HIPSHIM_ONE __nv_bfloat16
#define HIPSHIM_PAIR __nv_bfloat162
#define HIPSHIM_ONE_RAW __nv_bfloat16_raw
#define HIPSHIM_PAIR_RAW __nv_bfloat162_raw
#define HIPSHIM_NAME(before, after) before##bfloat16##after
#define HIPSHIM_BITS hipshim_cuda::narrow<7>
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define HIPSHIM_CONVERTS 1
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define HIPSHIM_HAS_OPERATORS 1
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define HIPSHIM_HAS_PAIR_OPERATORS 1
#endif
#include "narrow_float.h"

#ifdef __cplusplus
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

extern "C++" HIPSHIM_FUNCTION __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 value)
{
    return {value, value};
}

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#endif

#endif
