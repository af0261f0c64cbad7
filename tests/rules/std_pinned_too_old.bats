load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  write k.hip '#include <hip/hip_runtime.h>' '#include <rocprim/config.hpp>' \
    '#ifndef __STRICT_ANSI__' '__global__ void k(long *p) { *p = __cplusplus; }' '#endif'
}

@test "std-pinned-too-old: the last -std is raised as far as rocPRIM needs, in its dialect" {
  cures std-pinned-too-old 'requires at least C++' "${TO_ASSEMBLY[@]}" -std=c++17 -std=gnu++0x k.hip
  assert_has out.s "$(printf '%#x' 201402)"
}

@test "std-pinned-too-old: not for a standard that is new enough, or if a shared class would differ" {
  builds_untouched "${TO_ASSEMBLY[@]}" -std=c++1y k.hip
  write shared.h 'struct state {' '#if __cplusplus >= 201402L' 'int more;' '#endif' '};'
  echo '#include "shared.h"' >>k.hip
  still_fails 'shared.h:2 differently; give every file -std=c++14' "${TO_ASSEMBLY[@]}" -std=c++11 k.hip
}

@test "std-pinned-too-old: a raised file calls the same operator new as the others" {
  use_toolchain debian12
  write new/rocprim/config.hpp '#if __cplusplus < 201703L' '#error "rocPRIM requires at least C++17"' '#endif'
  write make.hip '#include <rocprim/config.hpp>' 'struct alignas(64) line {};' 'line *make() { return new line; }'
  cures std-pinned-too-old 'at least C++17' hipcc --offload-arch=gfx90a --cuda-host-only -Inew -std=c++14 -w -c make.hip
  assert_regex "$(nm make.o)" 'U _Znwm'
  refute_has make.o align_val_t
}
