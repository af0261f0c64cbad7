load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  write k.hip '#include <hip/hip_runtime_api.h>' 'float root(float x) { return sqrtf(x); }'
}

@test "math-errno: the kernel gets its math function, and the host still sets errno" {
  echo '__global__ void k(float *p) { *p = expf(*p); }' >>k.hip
  cures math-errno 'undefined hidden symbol: expf' hipcc --offload-arch=gfx1030 -fno-math-errno -fmath-errno -c k.hip
  assert_archs k.o gfx1030
  assert_regex "$(nm -u k.o)" sqrtf
}

@test "math-errno: not where the kernels call no such function" {
  builds_untouched hipcc --offload-arch=gfx1030 -fmath-errno --cuda-device-only -c k.hip
}
