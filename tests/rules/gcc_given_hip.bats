load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  write k.cpp '#include <hip/hip_runtime_api.h>' '__global__ void k(int *p) { *p = 1; }'
}

@test "gcc-given-hip: ROCm's clang compiles it, and GCC's own flags are handled as for clang" {
  HIPSHIM_ENABLE=gcc-given-hip cures gcc-given-hip 'unrecognized command-line option' \
    g++ -fno-gnu-unique -x hip --offload-arch=gfx90a -c k.cpp
  assert_fired gcc-only-flags
  assert_archs k.o gfx90a
}

@test "gcc-given-hip: only when enabled, and only for a command with HIP's flags" {
  leaves_alone any g++ -x hip --offload-arch=gfx90a -c k.cpp
  write host.cpp 'int n;'
  HIPSHIM_ENABLE=gcc-given-hip builds_untouched g++ -x c++ -c host.cpp
  assert_has host.o 'GCC: '
}
