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
