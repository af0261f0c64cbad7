/* cublas_v2.h. */
#ifndef HIPSHIM_CUDA_BLAS_H
#define HIPSHIM_CUDA_BLAS_H
#pragma GCC system_header

#include "bf16.h"
#include "complex_numbers.h"

/* Without it, hipBLAS 2 has its own types for complex numbers and for the kinds of data. */
#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif
#include "generated/enter_rocm.h"
#include <hipblas/hipblas.h>
#include "generated/leave_rocm.h"

#if hipblasVersionMajor < 2
#error "hipshim's CUDA has no cuBLAS with this hipBLAS. It needs that of ROCm 6.0 or later."
#endif

#include "generated/blas_names.h"

#define CUBLAS_API_H_
#define CUBLAS_V2_H_

/* Switches name it, and hipBLAS never returns it. */
#define CUBLAS_STATUS_LICENSE_ERROR ((cublasStatus_t)15)

/* These modes only allow faster arithmetic. hipBLAS would refuse them. */
#undef cublasSetMathMode
static __inline__ cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode)
{
    const int only_allows = mode == HIPBLAS_TF32_TENSOR_OP_MATH || mode == HIPBLAS_TENSOR_OP_MATH;
    return hipblasSetMathMode(handle, only_allows ? HIPBLAS_DEFAULT_MATH : mode);
}

/* So do these choices of an algorithm. */
#define CUBLAS_GEMM_DFALT HIPBLAS_GEMM_DEFAULT
#define CUBLAS_GEMM_DEFAULT_TENSOR_OP HIPBLAS_GEMM_DEFAULT
#define CUBLAS_GEMM_DFALT_TENSOR_OP HIPBLAS_GEMM_DEFAULT

/* hipBLAS has its own type for these numbers. */
#ifdef __cplusplus
// clang-format off
#define HIPSHIM_SHAPE cublasHandle_t handle, cublasOperation_t on_a, cublasOperation_t on_b, int m, int n, int k
#define HIPSHIM_IN(pointer) ((const hipblasHalf *)(pointer))
extern "C++" {
inline cublasStatus_t cublasHgemm(HIPSHIM_SHAPE, const __half *alpha, const __half *a, int a_stride, const __half *b,
                                  int b_stride, const __half *beta, __half *c, int c_stride)
{
    return hipblasHgemm(handle, on_a, on_b, m, n, k, HIPSHIM_IN(alpha), HIPSHIM_IN(a), a_stride, HIPSHIM_IN(b), b_stride,
                        HIPSHIM_IN(beta), (hipblasHalf *)c, c_stride);
}

inline cublasStatus_t cublasHgemmBatched(HIPSHIM_SHAPE, const __half *alpha, const __half *const a[], int a_stride,
                                         const __half *const b[], int b_stride, const __half *beta, __half *const c[],
                                         int c_stride, int count)
{
    typedef const hipblasHalf *const *list;
    return hipblasHgemmBatched(handle, on_a, on_b, m, n, k, HIPSHIM_IN(alpha), (list)a, a_stride, (list)b, b_stride,
                               HIPSHIM_IN(beta), (hipblasHalf *const *)c, c_stride, count);
}

inline cublasStatus_t cublasHgemmStridedBatched(HIPSHIM_SHAPE, const __half *alpha, const __half *a, int a_stride, long long a_step,
                                                const __half *b, int b_stride, long long b_step, const __half *beta,
                                                __half *c, int c_stride, long long c_step, int count)
{
    return hipblasHgemmStridedBatched(handle, on_a, on_b, m, n, k, HIPSHIM_IN(alpha), HIPSHIM_IN(a), a_stride, a_step,
                                      HIPSHIM_IN(b), b_stride, b_step, HIPSHIM_IN(beta), (hipblasHalf *)c, c_stride, c_step, count);
}
}
#undef HIPSHIM_IN
#undef HIPSHIM_SHAPE
// clang-format on
#endif

#endif
