load ../helper

# The toolchains of this suite have no hipBLAS. This one has the declarations of release 3, and prints what it is given.
setup() {
  start_in_sandbox
  use_toolchain opt19
  pose_as_hip 7 0
  write blas/hipblas-common/hipblas-common.h '#pragma once' \
    'typedef enum { HIPBLAS_STATUS_SUCCESS, HIPBLAS_STATUS_NOT_SUPPORTED = 7 } hipblasStatus_t;' \
    'typedef enum { HIPBLAS_OP_N = 111, HIPBLAS_OP_T } hipblasOperation_t;' \
    'typedef enum { HIPBLAS_COMPUTE_16F, HIPBLAS_COMPUTE_32F = 2, HIPBLAS_COMPUTE_64F = 7, HIPBLAS_COMPUTE_32I = 9 } hipblasComputeType_t;'
  local start='void *, hipblasOperation_t, hipblasOperation_t, int, int, int, const void *'
  local end='hipblasComputeType_t type, hipblasGemmAlgo_t) { printf("%d ", type); return HIPBLAS_STATUS_SUCCESS; }'
  write blas/hipblas/hipblas.h '#define hipblasVersionMajor 3' '#include <hip/library_types.h>' \
    '#include <hipblas-common/hipblas-common.h>' '#include <stdio.h>' '#define M hipDataType, int' \
    'typedef enum { HIPBLAS_GEMM_DEFAULT = 160 } hipblasGemmAlgo_t;' \
    "inline hipblasStatus_t hipblasGemmEx($start, const void *, M, const void *, M, const void *, void *, M, $end" \
    "inline hipblasStatus_t hipblasGemmBatchedEx($start, const void **, M, const void **, M, const void *, void **, M, int, $end" \
    "inline hipblasStatus_t hipblasGemmStridedBatchedEx($start, const void *, M, long, const void *, M, long," \
    "const void *, void *, M, long, int, $end"
  write t.cpp '#include <hipblas/hipblas.h>' '#define START 0, HIPBLAS_OP_N, HIPBLAS_OP_T, 1, 1, 1, 0' \
    '#define X 0, HIP_R_16F, 1' '#define END(type) type, HIPBLAS_GEMM_DEFAULT' \
    'int gemm(hipblasDatatype_t type) { return hipblasGemmEx(START, X, X, 0, X, END(type)); }' \
    'int main() { gemm(HIP_R_16F); gemm(HIP_R_32F); gemm(HIP_C_32F); gemm(HIP_C_64F);' \
    'hipblasGemmBatchedEx(START, X, X, 0, X, 1, END(HIP_R_32I));' \
    'hipblasGemmStridedBatchedEx(START, X, 1, X, 1, 0, X, 1, 1, END(HIP_R_64F));' \
    'hipblasGemmEx(START, X, X, 0, X, END(HIPBLAS_COMPUTE_32F)); printf("status %d", gemm(HIP_R_8I)); }'
  FLAGS=(-D__HIP_PLATFORM_AMD__ -Iblas -I/opt/rocm/include)
}

@test "hipblas-old-datatype: each GEMM gets the compute type that was meant" {
  for compiler in g++ /opt/rocm/llvm/bin/clang++; do
    cures hipblas-old-datatype hipblasDatatype_t $compiler "${FLAGS[@]}" t.cpp
    assert_equal "$(./a.out)" '0 2 2 7 9 7 2 status 7'
  done
}

@test "hipblas-old-datatype: not for a source that has its own name for the type" {
  write t.cpp '#include <hipblas/hipblas.h>' '#define hipblasDatatype_t hipDataType' 'hipblasDatatype_t type;'
  builds_untouched g++ "${FLAGS[@]}" -c t.cpp
}

@test "hipblas-old-datatype: the error stays in C, with dlsym, and with an older HIP's headers" {
  write t.c '#include <hipblas/hipblas.h>' 'hipblasDatatype_t type;'
  still_fails hipblasDatatype_t gcc "${FLAGS[@]}" -c t.c
  write loader.cpp '#include <dlfcn.h>' '#include "t.cpp"' 'void *found = dlsym(0, "hipblasGemmEx");'
  still_fails 'a function from dlsym' g++ "${FLAGS[@]}" -c loader.cpp
  assert_nothing_logged
  use_toolchain opt19
  still_fails hipblasDatatype_t g++ "${FLAGS[@]}" -c t.cpp
}
