load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  export HIPSHIM_ARCH=gfx90a
}

assert_layer_matches() {
  kernel_sources
  HIPSHIM_ARCH=$1 under_run --cuda nvcc -O3 -fmad=false --cuda-device-only -c -emit-llvm -include cuda_habits.cu \
    cuda_layer.cu -o layer.bc
  cat "$TOP"/tests/kernels/tables/cuda_{layer,habits}.txt >both.txt
  assert_kernels_match 18 layer.bc ./both.txt
}

@test "CUDA layer: its own functions give an NVIDIA GPU's results with 64 lanes" {
  assert_layer_matches gfx90a
}

@test "CUDA layer: the same with 32 lanes, on HIP 5.2" {
  use_toolchain debian12
  assert_layer_matches gfx1030
}

@test "CUDA layer: the warp kernels match too, also after exits" {
  kernel_sources
  cat exits.cu >>warps.cu
  cat "$TOP"/tests/kernels/tables/{warps,exits}.txt >warps.txt
  HIPSHIM_ARCH=gfx1030 under_run --cuda nvcc --cuda-device-only -c -emit-llvm warps.cu -o warps.bc
  assert_kernels_match 29 warps.bc ./warps.txt
}

@test "CUDA layer: what a wavefront cannot do as CUDA's warps would is an error at its line" {
  refused() {
    write k.cu "__global__ void k(int *p, int n) { int t = threadIdx.x;" "$2 }"
    run -1 under_run --cuda nvcc -c k.cu
    assert_output --regexp "^k.cu:2: error: warps of 32 lanes cannot be exact on $1"
  }
  HIPSHIM_ARCH=gfx1030,gfx90a refused 'gfx90a.* waits in a loop.* builds for gfx1030 alone' \
    'while (!atomicOr(p + t / 32, 0)); atomicExch(p + t / 32 + 1, 1);'
  refused 'gfx90a.* has a barrier in one arm' \
    'if (t & 32) { p[0] = 1; __syncthreads(); p[t] = p[1]; } else { p[1] *= 3; __syncthreads(); }'
  refused 'an AMD GPU.* by an exit' 'if (t >= n) return; if (p[t]) p[t] = __any_sync(-1, t); *p = __any_sync(-1, *p);'
  echo "$output" >log
  run -0 hipshim diagnose log
  assert_output --partial inexact-warps
}

@test "CUDA layer: a project sees CUDA's macros and none of HIP's, and may define what CUDA lacks" {
  write k.cu '#include <cuda_fp16.h>' \
    '#if __HIP__ || __HIPCC__ || __AMDGCN__ || __gfx90a__ || defined(__HIP_PLATFORM_AMD__) || !__CUDACC__' '#error' '#endif' \
    'static_assert(warpSize == 32, "");' 'static_assert(sizeof(min(1.5, 2.5)) == 8, "");' \
    '__device__ void operator+=(float4 &a, float4 b) { a.x += b.x; }' \
    '__device__ float atomicMax(float *p, float v) { return *p = v; }' \
    '#ifdef __CUDA_ARCH__' '#pragma message "device"' 'static_assert(__CUDA_ARCH__ == 750, "");' '#endif' \
    '__global__ void k(float4 *p) { p[0] += p[1]; atomicMax(&p->y, 1); }'
  run -0 under_run --cuda nvcc -arch=sm_75 -c k.cu
  assert_equal "$(grep -c 'warning: device' <<<"$output")" 1
}

@test "CUDA layer: a C program is told of 32 lanes, and converts halves in C++, without any flag but -I" {
  write gpu.c '#include <hip/hip_runtime_api.h>' \
    'hipError_t hipGetDeviceProperties(hipDeviceProp_t *p, int n) { p->warpSize = 64, p->major = 9, p->multiProcessorCount = 7; return 0; }' \
    'hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t a, int n) { *value = 64; return 0; }'
  write halves.cpp '#include <cuda_bf16.h>' \
    'extern "C" int halves() { return __half_as_ushort(__float2half_rd(0.3f)) + __bfloat162int_rn(2.75f); }'
  write main.c '#include <cuda.h>' '#include <cuda_runtime.h>' '#include <stdio.h>' 'int halves(void);' \
    'int main(void) { struct cudaDeviceProp p; int a, b; cudaGetDeviceProperties(&p, 0);' \
    'cudaDeviceGetAttribute(&a, cudaDevAttrWarpSize, 0); cuDeviceGetAttribute(&b, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0);' \
    'printf("%d %d %d %d %d %x", p.warpSize, a, b, p.major, p.multiProcessorCount, halves()); }'
  bare gcc -D__HIP_PLATFORM_AMD__ -I/opt/rocm/include -c gpu.c
  # shellcheck disable=SC2016 # run sets it
  under_run --cuda sh -c 'gcc -Wall -Wextra -Werror -I"$CUDA_HOME/include" main.c halves.cpp gpu.o -lm -o main'
  run -0 bare ./main
  assert_output '32 32 32 8 7 34cf'
}

@test "CUDA layer: PTX, tensor cores, a missing texture unit and a missing function are errors at their lines" {
  write k.cu '#include <mma.h>' '__global__ void k(float4 *p, cudaTextureObject_t t) {' \
    'nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> sum;' \
    'asm("ex2.approx.f32 %0, %0;" : "+f"(p->x));' '*p = tex2D<float4>(t, 0, 0); }' \
    'int reset() { return cudaCtxResetPersistingL2Cache(); }'
  HIPSHIM_ARCH=gfx942 run -1 under_run --cuda nvcc -c k.cu
  assert_line --regexp '^k.cu:3:.* error: .*has no tensor cores'
  assert_line --regexp '^k.cu:4:.* error: .* in asm'
  assert_line --regexp '^k.cu:5:.* error: .*texture API not supported'
  assert_line --regexp '^k.cu:6:.* error: .*cudaCtxResetPersistingL2Cache'
}
