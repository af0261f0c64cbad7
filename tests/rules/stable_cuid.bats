load ../helper

@test "stable-cuid: a cured object depends on neither HOME, the prefix nor a process id" {
  use_toolchain opt22
  write gpu/rocprim/config.hpp '#if defined(__gfx90a__)' '#define ROCPRIM_TARGET_CDNA2 1' '#endif'
  write gpu/rocprim/intrinsics/atomic.hpp '#if __HIP_DEVICE_COMPILE__ && !ROCPRIM_TARGET_CDNA3' \
    '#error support for 128-bit atomics not implemented' '#endif'
  write k.hip '#include <rocprim/config.hpp>' '#include <rocprim/intrinsics/atomic.hpp>' \
    '__attribute__((device)) int lanes = __AMDGCN_WAVEFRONT_SIZE;'
  local compile=(clang++-22 -nogpuinc -nogpulib --offload-arch=gfx942 -Igpu -c k.hip)
  with_clang 22 "${compile[@]:1}"
  assert_equal "$(fired_rules | xargs)" 'rocprim-atomics stable-cuid wavefront-macro'
  mv k.o first.o
  cp -a "$TEST_PREFIX" moved
  mkdir other
  for home in "$PWD/other" /dev/null; do
    HOME=$home bare moved/bin/hipshim exec "${compile[@]}"
    cmp first.o k.o
  done
  with_clang 22 "${compile[@]:1}" -DOTHER
  refute [ "$(nm first.o | grep cuid)" = "$(nm k.o | grep cuid)" ]
}
