load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  for name in a b; do
    write $name.hip '#include <hip/hip_runtime_api.h>' "__global__ void kernel_$name(int *p) { *p = 1; }"
  done
  RDC=(hipcc --offload-arch=gfx90a -fPIC -fgpu-rdc)
}

@test "rdc-lto: the library has both kernels, no undefined symbol of clang's, and no executable stack" {
  bare "${RDC[@]}" -flto -c a.hip b.hip
  cures rdc-lto 'undefined hidden symbol: __hip_' "${RDC[@]}" -flto --hip-link -fuse-ld=lld -shared a.o b.o -o mod.so
  assert_archs mod.so gfx90a
  assert_has mod.so '_Z8kernel_aPi\.kd'
  assert_has mod.so '_Z8kernel_bPi\.kd'
  refute_regex "$(nm -u mod.so)" '__hip_'
  refute_regex "$(readelf -lW mod.so | grep GNU_STACK)" RWE
}

@test "rdc-lto: not without host LTO" {
  bare "${RDC[@]}" -c a.hip
  builds_untouched "${RDC[@]}" --hip-link -fuse-ld=lld -shared a.o -o mod.so
}
