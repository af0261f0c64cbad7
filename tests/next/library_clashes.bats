load ../helper

setup() {
  start_in_sandbox
  use_toolchain sid
}

DEVICE=(hipcc --offload-arch=gfx1100 --cuda-device-only -S -Wno-unused-command-line-argument -o t.s)

@test "constexpr-placement: a kernel uses the library's placement new in C++26" {
  write t.hip '__attribute__((global)) void make(int *p) { new (p) int(12345); }'
  cures constexpr-placement 'cannot overload' "${DEVICE[@]}" -std=c++26 -emit-llvm t.hip
  assert_has t.s 'store i32 12345'
}

@test "unoptimized-vote: a block-wide vote at -O0 gets RDNA's lane operations" {
  write t.hip '#include <hip/hip_runtime.h>' '__global__ void any_set(int *p) { *p = __syncthreads_or(p[threadIdx.x]); }'
  cures unoptimized-vote 'not supported on GFX10+' "${DEVICE[@]}" -O0 t.hip
  assert_has t.s row_sh
  refute_has t.s 'wave_sh|row_bcast'
}

@test "unoptimized-vote: so does one that is linked with -fgpu-rdc, and its kernel stays unoptimized" {
  write t.hip 'extern "C" __attribute__((device)) int __ockl_wgred_or_i32(int);' \
    'struct dim3 { unsigned x, y, z; }; extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, long, void *);' \
    '__attribute__((global)) void any_set(int *p) { int unused = 0x12345; *p = __ockl_wgred_or_i32(*p); }'
  local common=(hipcc --offload-arch=gfx1100 -O0 -fgpu-rdc -fPIC)
  bare "${common[@]}" -nogpuinc -c t.hip
  cures unoptimized-vote 'not supported on GFX10+' "${common[@]}" --hip-link -shared t.o -o t.so
  llvm-objdump-22 --offloading t.so
  llvm-objdump-22 -d t.so.*gfx1100 >t.s
  assert_has t.s row_sh
  assert_has t.s 0x12345
  refute_has t.s 'wave_sh|row_bcast'
}

@test "fp4-fp6-clash, std-pinned-too-old: a C++14 source uses both formats" {
  write t.hip '#include <hip/hip_fp4.h>' '#include <hip/hip_fp6.h>' '__attribute__((global)) void ones(int *p) {' \
    '  *p = __hip_cvt_halfraw_to_fp4(__half(1.0f), __HIP_E2M1, hipRoundNearest) * 1000 +' \
    '       __hip_cvt_halfraw_to_fp6(__half(1.0f), __HIP_E3M2, hipRoundNearest); }'
  cures fp4-fp6-clash "constexpr variable 'encodings'" "${DEVICE[@]}" -std=c++14 -emit-llvm t.hip
  assert_fired std-pinned-too-old
  assert_has t.s 'store i32 2012'
}

@test "half-reciprocal, wall-clock, unoptimized-link: current ROCm has none of these faults" {
  write t.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' '__device__ __half unused(__half h) { return hrcp(h); }' \
    '__global__ void k(__half *h, long long *t) { *h = hrcp(*h); *t = wall_clock64(); }'
  shimmed hipcc --offload-arch=gfx1100 -O0 -fgpu-rdc -fPIC -shared t.hip -o t.so
  assert_archs t.so gfx1100
  assert_equal "$(fired_rules)" ''
}

@test "size-optimized-copy: a current clang needs no help with an assert at -Os" {
  write t.hip '#include <hip/hip_runtime.h>' '#include <cassert>' '__global__ void k(int *p) { assert(*p); }'
  shimmed "${DEVICE[@]}" -Os t.hip
  assert_has t.s s_trap
  assert_equal "$(fired_rules)" ''
}
