load ../helper

setup() {
  start_in_sandbox
  write reduce.hip '#include <hip/hip_runtime.h>' '#include <rocprim/warp/warp_reduce.hpp>'
}

# A rocPRIM in ./new that states its need, as releases do since ROCm 6.
rocprim_needing_17() {
  write new/rocprim/config.hpp '#if __cplusplus < 201703L' '#error "rocPRIM requires at least C++17"' '#endif'
  write config.hip '#include <rocprim/config.hpp>' 'static_assert(__cplusplus == 201703L, "");'
}

@test "std-too-old: hipcc 5's C++11 becomes the C++14 that its rocPRIM needs" {
  echo 'static_assert(__cplusplus == 201402L, "");' >>reduce.hip
  cures std-too-old enable_if_t hipcc --offload-arch=gfx90a --cuda-host-only -fsyntax-only reduce.hip
}

@test "std-too-old: the need is read from the rocPRIM in use, and clang keeps its dialect" {
  rocprim_needing_17
  cures std-too-old 'at least C++17' hipcc --offload-arch=gfx90a -Inew -fsyntax-only config.hip
  assert_regex "$(rewritten clang++-15 --offload-arch=gfx90a -Inew -c config.hip)" ' -std=gnu\+\+17'
  with_clang 15 -nogpuinc -nogpulib --offload-arch=gfx90a -Inew -fsyntax-only config.hip
}

@test "std-too-old: it sees through the project's headers, hipCUB and a forced include" {
  write inc/outer.h '#include "inner.h"'
  write inc/inner.h '#ifdef __HIPCC__' '#  include <hipcub/hipcub.hpp>' '#endif'
  write deep.cu '#include <outer.h>'
  touch empty.hip
  write inc/hipcub/hipcub.hpp '#ifdef __HIP_PLATFORM_AMD__' '#include <rocprim/rocprim.hpp>' '#endif'
  assert_regex "$(rewritten hipcc --offload-arch=gfx90a -I inc -c deep.cu)" ' -std=c\+\+14'
  assert_regex "$(rewritten hipcc --offload-arch=gfx90a -I inc -include inc/inner.h -c empty.hip)" ' -std=c\+\+14'
  settles hipcc --offload-arch=gfx90a -I inc -c deep.cu
}

@test "std-too-old: not for a file without rocPRIM, or a default that is new enough" {
  write plain.hip '#include <hip/hip_runtime.h>' '#include <zlib.h>' '/*' '#include <rocprim/rocprim.hpp>' '*/'
  leaves_alone any hipcc --offload-arch=gfx90a -c plain.hip
  leaves_alone std-too-old clang++-15 --offload-arch=gfx90a -c reduce.hip
  rocprim_needing_17
  use_toolchain opt19
  leaves_alone any hipcc --offload-arch=gfx90a -Inew -c config.hip
}

@test "std-too-old: an include under a condition is cured only if it is read" {
  rocprim_needing_17
  write maybe.hip '#include "config.h"' '#ifdef WITH_SCAN' '#include <rocprim/config.hpp>' '#endif'
  local compile=(hipcc --offload-arch=gfx90a -Inew --cuda-host-only -fsyntax-only maybe.hip)
  write config.h 'static_assert(__cplusplus == 201103L, "");'
  shimmed "${compile[@]}"
  assert_nothing_logged
  write config.h '#define WITH_SCAN'
  cures std-too-old 'at least C++17' "${compile[@]}"
}

@test "std-too-old: a class that depends on the standard keeps the error" {
  rocprim_needing_17
  echo '#include "job.h"' >>config.hip
  write job.h 'struct job {' '#if __cplusplus > 201103L' '  long id;' '#endif' '  int size;' '};'
  run -1 shimmed hipcc --offload-arch=gfx90a -Inew --cuda-host-only -fsyntax-only config.hip
  assert_output --partial 'job.h:2 differently; give every file -std=c++17'
  write job.h 'struct job {' '#if __cplusplus >= 201103L' '  int size;' '#endif' '};'
  assert_regex "$(rewritten hipcc --offload-arch=gfx90a -Inew -c config.hip)" ' -std=c\+\+17'
}
