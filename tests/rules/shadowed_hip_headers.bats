load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  export KEEP_DISTRO_HEADERS=1
  write version.hip '#include <hip/hip_version.h>' 'static_assert(HIP_VERSION_MAJOR > 5, "shadowed");'
}

@test "shadowed-hip-headers: with -I or CPATH, by hipcc and by clang" {
  cures shadowed-hip-headers shadowed hipcc -I/opt/rocm/include --cuda-host-only -fsyntax-only version.hip
  CPATH=/opt/rocm/include cures_by by_path shadowed-hip-headers shadowed hipcc -I/usr/include --cuda-host-only -fsyntax-only version.hip
  cures_by launched shadowed-hip-headers shadowed clang++-19 -I /opt/rocm/include/ --offload-arch=gfx90a -c version.hip -MD
  assert_has version.d /opt/rocm/include/hip/hip_version.h
  refute_has version.d /usr/include/hip
  settles hipcc -I/opt/rocm/include -c version.hip
}

@test "shadowed-hip-headers: not for host code, for which hipcc obeys the -I" {
  builds_untouched hipcc -I/opt/rocm/include -x c++ -c version.hip
  fixture main.cpp
  leaves_alone any hipcc -x c++ -c main.cpp
}

@test "shadowed-hip-headers: not where there is one set of headers" {
  unset KEEP_DISTRO_HEADERS
  for toolchain in debian12 forky opt19; do
    use_toolchain $toolchain
    leaves_alone shadowed-hip-headers hipcc -c version.hip
  done
}

@test "shadowed-hip-headers: without -I, a source that builds keeps the headers that g++ reads" {
  write old.hip '#include <hip/hip_version.h>' 'static_assert(HIP_VERSION_MAJOR == 5, "");'
  bare g++ -x c++ -fsyntax-only old.hip
  builds_untouched hipcc --offload-arch=gfx90a --cuda-host-only -fsyntax-only old.hip
}

@test "shadowed-hip-headers: a clang that is called by its path is cured after it has failed" {
  local clang=(env -u ROCM_PATH /opt/rocm/llvm/bin/clang++ --offload-arch=gfx90a --cuda-host-only -c)
  write shared.h '#include <hip/hip_version.h>' 'void scale(float *values, int count);'
  echo '#include "shared.h"' >>version.hip
  cures shadowed-hip-headers shadowed "${clang[@]}" version.hip -MD
  assert_has version.d /opt/rocm/include/hip/hip_version.h
  write shared.h '#include <hip/hip_runtime_api.h>' 'struct job { hipPointerAttribute_t where; int size; };'
  still_fails 'shared.h:2 differently; give every file -isystem/opt/rocm/include' "${clang[@]}" version.hip
}

@test "shadowed-hip-headers: an -I does not move one file to other headers than those that share HIP's types with it" {
  write shared.h '#include <hip/hip_runtime_api.h>' 'struct device { hipDeviceProp_t properties; int id; };'
  write user.hip '#include "shared.h"'
  run -0 shimmed hipcc -I/opt/rocm/include --offload-arch=gfx90a --cuda-host-only -fsyntax-only user.hip
  assert_output --partial 'shared.h:2 differently'
  refute_fired shadowed-hip-headers
}
