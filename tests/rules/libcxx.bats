load ../helper

@test "libcxx-numeric-type, macro-in-library: HIP 6.4 and libc++ 19 work together, and the source keeps __local" {
  use_toolchain opt19
  local headers=/usr/lib/llvm-19/include/c++/v1
  [[ -d $headers ]] || skip_outside_ci 'libc++-19-dev is not installed'
  write t.hip '#include <hip/hip_runtime.h>' '#include <deque>' '__global__ void put(float *p) { *(__local float *)p = 1; }'
  cures libcxx-numeric-type __numeric_type hipcc --offload-arch=gfx90a \
    -stdlib++-isystem "$headers" --cuda-device-only -S -emit-llvm t.hip -o t.ll
  assert_fired macro-in-library
  assert_has t.ll 'store float .*addrspace\(3\)'
}
