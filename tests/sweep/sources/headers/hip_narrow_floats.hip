// HIP's headers for floats of 16 bits and fewer. hip_fp4.h is in device/small_floats.hip, since it always
// clashes with hip_fp6.h.
#if __has_include(<hip/hip_bf16.h>)
#include <hip/hip_bf16.h>
#endif
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#if __has_include(<hip/hip_fp6.h>)
#include <hip/hip_fp6.h>
#endif
#if __has_include(<hip/hip_fp8.h>)
#include <hip/hip_fp8.h>
#endif
#if __has_include(<hip/hip_ext_ocp.h>)
#include <hip/hip_ext_ocp.h>
#endif
