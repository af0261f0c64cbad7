load ../helper

# Debian 12 can have only one libc++, so its macro and one small header stand in for libc++ 19.
@test "libcxx-numeric-type, macro-in-library: HIP 6.4 builds with libc++'s names, and the source keeps __local" {
  use_toolchain opt19
  write include/c++/v1/segments '#pragma once' 'struct segments { static constexpr int __local(int i) { return i + 40; } };' \
    'constexpr int answer = segments::__local(2);'
  write t.hip '#define _LIBCPP_VERSION 190107' '#include <hip/hip_runtime.h>' '#include <segments>' \
    '__global__ void put(int *p) { *(__local int *)p = answer; }'
  cures libcxx-numeric-type __numeric_type hipcc --offload-arch=gfx90a -isystem "$PWD/include/c++/v1" --cuda-device-only -S -emit-llvm t.hip -o t.ll
  assert_fired macro-in-library
  assert_has t.ll 'store i32 42, ptr addrspace\(3\)'
}
