load ../helper

setup() {
  start_in_sandbox
  write rocm/hipblas/hipblas.h 'int from_hipblas;'
  write rocm/hiprand/hiprand_kernel.h 'int from_hiprand;'
  write rocm/rocblas/config.h '#error this is not the config.h that was meant'
  write old.cpp '#include <hipblas.h>' '#include "hiprand_kernel.h"' '#if __has_include(<config.h>)' \
    '#include <config.h>' '#endif'
}

@test "old-include-layout: <hipblas.h> finds hipblas/hipblas.h, for host and HIP compilers" {
  cures old-include-layout 'hipblas.h: No such file or directory' g++ -Irocm -c old.cpp
  assert_regex "$(nm old.o)" 'from_hipblas.*from_hiprand'
  cures old-include-layout "'hipblas.h' file not found" hipcc --offload-arch=gfx90a -isystem rocm -fsyntax-only old.cpp
}

@test "old-include-layout: a folder that is not named after its header" {
  write rocm/rocm-core/rocm_version.h 'int from_core;'
  write rocm/hsa/hsa_ext_amd.h 'int from_hsa;'
  write t.c '#include <rocm_version.h>' '#include "hsa_ext_amd.h"'
  cures old-include-layout 'rocm_version.h: No such file' gcc -Irocm -c t.c
  assert_regex "$(nm t.o)" 'from_core.*from_hsa'
}

@test "old-include-layout: the folders of the toolchain's own ROCm are searched" {
  use_toolchain opt19
  write prim.hip '#include <rocprim_version.hpp>' 'static_assert(ROCPRIM_VERSION > 0);'
  cures old-include-layout 'file not found' hipcc --offload-arch=gfx90a --cuda-host-only -fsyntax-only prim.hip
}

@test "old-include-layout: a source that tests for the old name keeps its answer" {
  write both.cpp '#if __has_include(<hipblas.h>)' '#error this is ROCm 5' '#endif' '#include <hipblas/hipblas.h>'
  builds_untouched g++ -Irocm -c both.cpp
  sed -i '1i #include <hipblas.h>' both.cpp
  still_fails 'both.cpp:2 differently' g++ -Irocm -c both.cpp
  assert_nothing_logged
}
