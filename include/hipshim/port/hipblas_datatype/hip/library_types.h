/* Brings back hipblasDatatype_t at the point where hipblas.h includes this header. hipBLAS 3 itself still has
 * the old names of the values. With an older HIP's headers, two installs are mixed, and the error has to
 * stay. */
#pragma GCC system_header
#include_next <hip/library_types.h>

#include <hip/hip_version.h>

#if defined(__cplusplus) && hipblasVersionMajor >= 3 && HIP_VERSION_MAJOR >= 7 &&                            \
    !defined(HIPSHIM_PORT_HIPBLAS_DATATYPE_H)
#define HIPSHIM_PORT_HIPBLAS_DATATYPE_H

#include <hipblas-common/hipblas-common.h>
#include <stdint.h>

typedef hipDataType hipblasDatatype_t;

/* Some sources include hipblas.h inside extern "C". */
extern "C++" {

namespace hipshim_port
{

/* False for a type that no GEMM computes in. */
inline bool find_compute_type(hipDataType type, hipblasComputeType_t *result)
{
    if (type == HIP_R_16F)
        *result = HIPBLAS_COMPUTE_16F;
    else if (type == HIP_R_32F || type == HIP_C_32F)
        *result = HIPBLAS_COMPUTE_32F;
    else if (type == HIP_R_64F || type == HIP_C_64F)
        *result = HIPBLAS_COMPUTE_64F;
    else if (type == HIP_R_32I)
        *result = HIPBLAS_COMPUTE_32I;
    else
        return false;
    return true;
}

} // namespace hipshim_port

/* As templates, these can call the functions that hipblas.h declares later. */
template <class Algorithm>
hipblasStatus_t hipblasGemmEx(void *handle, hipblasOperation_t a_operation, hipblasOperation_t b_operation,
                              int m, int n, int k, const void *alpha, const void *a, hipDataType a_type,
                              int lda, const void *b, hipDataType b_type, int ldb, const void *beta, void *c,
                              hipDataType c_type, int ldc, hipDataType type, Algorithm algorithm)
{
    hipblasComputeType_t compute_type;
    if (!hipshim_port::find_compute_type(type, &compute_type))
        return HIPBLAS_STATUS_NOT_SUPPORTED;
    return hipblasGemmEx(handle, a_operation, b_operation, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,
                         beta, c, c_type, ldc, compute_type, algorithm);
}

template <class Algorithm>
hipblasStatus_t
hipblasGemmBatchedEx(void *handle, hipblasOperation_t a_operation, hipblasOperation_t b_operation, int m,
                     int n, int k, const void *alpha, const void *a[], hipDataType a_type, int lda,
                     const void *b[], hipDataType b_type, int ldb, const void *beta, void *c[],
                     hipDataType c_type, int ldc, int count, hipDataType type, Algorithm algorithm)
{
    hipblasComputeType_t compute_type;
    if (!hipshim_port::find_compute_type(type, &compute_type))
        return HIPBLAS_STATUS_NOT_SUPPORTED;
    return hipblasGemmBatchedEx(handle, a_operation, b_operation, m, n, k, alpha, a, a_type, lda, b, b_type,
                                ldb, beta, c, c_type, ldc, count, compute_type, algorithm);
}

template <class Algorithm>
hipblasStatus_t
hipblasGemmStridedBatchedEx(void *handle, hipblasOperation_t a_operation, hipblasOperation_t b_operation,
                            int m, int n, int k, const void *alpha, const void *a, hipDataType a_type,
                            int lda, int64_t a_stride, const void *b, hipDataType b_type, int ldb,
                            int64_t b_stride, const void *beta, void *c, hipDataType c_type, int ldc,
                            int64_t c_stride, int count, hipDataType type, Algorithm algorithm)
{
    hipblasComputeType_t compute_type;
    if (!hipshim_port::find_compute_type(type, &compute_type))
        return HIPBLAS_STATUS_NOT_SUPPORTED;
    return hipblasGemmStridedBatchedEx(handle, a_operation, b_operation, m, n, k, alpha, a, a_type, lda,
                                       a_stride, b, b_type, ldb, b_stride, beta, c, c_type, ldc, c_stride,
                                       count, compute_type, algorithm);
}
}

#endif
