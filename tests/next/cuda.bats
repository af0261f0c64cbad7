# The parts of --cuda that need current ROCm's libraries or clang.
load ../helper

setup() {
  start_with_cuda
  use_toolchain sid
}

@test "--cuda: CUB's extremes of 16-bit floats start from their limits, and CUB and Thrust say that they are CUDA's" {
  write k.cu '#include <cub/cub.cuh>' '#include <thrust/version.h>' \
    'static_assert(THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA && CUB_VERSION >= 200000, "");' \
    'int main() { using namespace cub::detail; printf("%g %g %g", (float)get_lowest_value<__half>(),' \
    '(float)get_max_special_value<__half>(), (float)get_max_value<__nv_bfloat16>()); }'
  with_cuda nvcc --cuda-host-only k.cu
  run -0 bare ./a.out
  assert_output '-65504 65504 3.38953e+38'
}

@test "--cuda: NVRTC takes NVIDIA's flags for arithmetic, and keeps a function that returns nothing" {
  write k.cu '__device__ int put(float *p) { *p = p[1] * p[2] + p[3]; }' '__global__ void k(float *p) { put(p); }'
  write main.cpp '#include <nvrtc.h>' '#include <stdio.h>' 'char text[1 << 20];' \
    'int main(int count, char **words) { nvrtcProgram program; size_t size;' \
    'fread(text, 1, 999, fopen("k.cu", "r")); nvrtcCreateProgram(&program, text, "k.cu", 0, 0, 0);' \
    'return nvrtcCompileProgram(program, count - 1, words + 1) || nvrtcGetPTXSize(program, &size) ||' \
    'nvrtcGetPTX(program, text) || !fwrite(text, size, 1, fopen("k.co", "w")); }'
  with_cuda nvcc main.cpp -lnvrtc
  bare ./a.out --offload-arch=gfx90a --use_fast_math --fmad=false
  run -0 bare llvm-objdump-22 -d k.co
  assert_output --regexp 'v_mac_f32.*global_store_dword' # it rounds twice, and flushes subnormal numbers
}

@test "--cuda: with clang 23, a bool that a memset has filled is true" {
  use_toolchain therock
  write k.cu '__global__ void k(bool *p) { p[1] = !p[0]; }'
  with_cuda nvcc --cuda-device-only -S -emit-llvm k.cu
  assert_has k.ll 'icmp eq i8 %[0-9]+, 0'
}

@test "nvcc: a device link of objects that have no kernel" {
  write main.cu 'int main() { return 7; }'
  export HIPSHIM_ARCH=gfx90a
  under_run --cuda sh -ec 'nvcc -dc main.cu; nvcc -dlink main.o; g++ main.o a_dlink.o -o main'
  run -7 bare ./main
}
