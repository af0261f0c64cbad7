# What HIP or clang would silently do otherwise than CUDA, where the executor cannot show it.
load ../helper

setup() { start_with_cuda; }

@test "nvcc: with a default stream per thread, stream 0 is that stream in each call, and a symbol is an address" {
  write gpu.c '#include <stdio.h>' \
    'int hipMemcpyToSymbol_spt(int **symbol) { return printf("%d ", **symbol); }' \
    'int hipMallocAsync(void *p, size_t n, long stream) { return printf("%ld ", stream); }' \
    'int hipMemsetD32Async(void *p, int v, size_t n, long stream) { return printf("%ld ", stream); }'
  write fill.c '#include <cuda.h>' 'void fill(long stream) { cuMemsetD32Async(0, 0, 0, (CUstream)stream); }'
  write main.cpp '#include <cuda_runtime.h>' 'extern "C" void fill(long);' 'int seven = 7, *symbol = &seven;' \
    'int main() { cudaMemcpyToSymbol(symbol, 0, 0); cudaMallocAsync((void **)&symbol, 4, 0); fill(0), fill(1); }'
  use_toolchain opt19
  with_cuda nvcc --default-stream per-thread -cudart none gpu.c fill.c main.cpp
  run -0 bare ./a.out
  assert_output '7 2 2 1 '
}

@test "nvcc: shared memory is aligned, atomics work on any memory, a named rounding stays, and no code is deleted" {
  write k.cu 'extern __shared__ char bytes[];' \
    '__global__ void k(float *p) { atomicAdd(p, __fdiv_rn(p[1], p[2]) + __frcp_rn(bytes[1])); atomicOr_system((int *)p, 1); }' \
    '__global__ void unset(int *p) { int flag; if (flag) p[0] = 1; else p[1] = 2; p[2] = 1001; }' \
    '__global__ void null(int *p, int *q) { *q = *p; if (!p) *q = 1002; }' \
    '__global__ void spin(int *p) { while (*p != 1003); }'
  use_toolchain opt22
  with_cuda nvcc --use_fast_math --cuda-device-only -S -emit-llvm k.cu
  assert_has k.ll '@bytes = .* align 16'
  assert_has k.ll 'atomicrmw fadd'
  assert_has k.ll ' fdiv '
  for number in 1001 1002 1003; do assert_has k.ll " $number"; done
  refute_has k.ll 'amdgpu.no.(fine|remote)|fdiv .*(afn|arcp|fpmath)'
}

@test "nvcc: a kernel's ptxVersion is its __CUDA_ARCH__" {
  write k.cu '__global__ void k() {}' 'cudaError_t hipFuncGetAttributes(cudaFuncAttributes *, const void *) { return cudaSuccess; }' \
    'int main() { cudaFuncAttributes of_k; cudaFuncGetAttributes(&of_k, k); return of_k.ptxVersion; }'
  with_cuda nvcc -arch=compute_61 k.cu
  run -61 bare ./a.out
}

@test "nvcc: both passes have GCC's _OPENMP, max_align_t and interference sizes" {
  write k.cu '#include <cstddef>' '#include <new>' 'static_assert(_OPENMP == 201511);' \
    'static_assert(alignof(std::max_align_t) == 16 && sizeof(std::max_align_t) == 32);' \
    'static_assert(std::hardware_destructive_interference_size == 64 && std::hardware_constructive_interference_size == 64);'
  use_toolchain opt22
  with_cuda nvcc -Xcompiler -fopenmp,-Werror -fsyntax-only k.cu
}

@test "nvcc: the host's std::complex is libm's, threadIdx has CUDA's size, and HIP's own names are free" {
  write k.cu '#include <complex>' 'static_assert(sizeof threadIdx == 12 && sizeof gridDim == 12);' \
    'template <class T> __device__ char powi(T, int);' 'template <class T> __device__ char powif(T, int);' \
    'template <class T> __device__ char unsafeAtomicAdd(T *, T);' \
    '__global__ void k(float *p) { *p = std::abs(std::complex<float>(p[0], p[1]));' \
    '  static_assert(sizeof powi(2., 3) + sizeof powif(*p, 3) + sizeof unsafeAtomicAdd(p, *p) == 3); }' \
    'int main(int one, char **) { using C = std::complex<double>;' \
    '  printf("%g %g", sqrt(conj(C(-4 * one))).imag(), tanh(C(800 * one, 1)).real()); }'
  use_toolchain opt22
  with_cuda nvcc k.cu
  run -0 bare ./a.out
  assert_output '-2 1'
}
