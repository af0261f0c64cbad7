load ../helper

COMPLAINT='Must define exactly one'

setup() {
  start_in_sandbox
  write api.cpp '#include <hip/hip_runtime_api.h>' 'int devices() { int n; return hipGetDeviceCount(&n) ? 0 : n; }'
}

@test "platform-macro: HIP 6 gets the new name beside HIP 4's" {
  use_toolchain opt19
  cures platform-macro "$COMPLAINT" c++ -I/opt/rocm/include -D__HIP_PLATFORM_HCC__ -c api.cpp
  assert_regex "$(nm api.o)" 'U hipGetDeviceCount'
  write old.cpp '#define __HIP_PLATFORM_HCC__' '#include "api.cpp"'
  cures platform-macro "$COMPLAINT" c++ -isystem /opt/rocm/include -fsyntax-only old.cpp
}

@test "platform-macro: with no macro at all, for C and C++ and each kind of compiler" {
  write api.c '#include <hip/hip_runtime_api.h>'
  cures platform-macro "$COMPLAINT" g++ -c api.cpp
  assert_regex "$(nm api.o)" 'U hipGetDeviceCount'
  cures platform-macro "$COMPLAINT" cc -fsyntax-only api.c
  cures platform-macro "$COMPLAINT" hipcc -x c++ -fsyntax-only api.cpp
  with_clang 19 -fsyntax-only api.cpp
  settles g++ -c api.cpp
}

@test "platform-macro: through guarded headers and the branch that the line chooses" {
  write inc/gpu.h '#ifndef GPU_H' '#define GPU_H' '#if defined(USE_CUDA)' '#include <cuda_runtime.h>' \
    '#elif defined(USE_HIP) && defined(__cplusplus)' '#include <hip/hip_runtime_api.h>' '#endif' '#endif'
  write user.cpp '#include <gpu.h>'
  cures platform-macro "$COMPLAINT" g++ -Iinc -DUSE_HIP -fsyntax-only user.cpp
  leaves_alone any g++ -Iinc -c user.cpp
  leaves_alone any g++ -Iinc -DUSE_CUDA -DUSE_HIP -c user.cpp
}

@test "platform-macro: a CPU build of a project that could use HIP stays a CPU build" {
  write cpu.cpp '#ifdef __HIP_PLATFORM_AMD__' '#include <hip/hip_runtime.h>' '#endif' '#if 0' \
    '#include <hip/hip_runtime.h>' '#endif' 'const char *kernel = R"(' '#include <hip/hip_runtime.h>' ')";' \
    '#include <hip/hip_version.h>'
  bare g++ -g3 -c cpu.cpp -o bare.o
  shimmed g++ -g3 -c cpu.cpp -o shimmed.o
  cmp bare.o shimmed.o
  assert_nothing_logged
}

@test "platform-macro: not where the line, the source or HIP itself names the platform" {
  for macro in AMD NVIDIA HCC; do
    leaves_alone any g++ -D__HIP_PLATFORM_${macro}__ -c api.cpp
    write own.cpp "#define __HIP_PLATFORM_${macro}__" '#include "api.cpp"'
    leaves_alone any g++ -c own.cpp
  done
  leaves_alone any g++ -D__NVCC__ -c api.cpp
  HIP_PLATFORM=nvidia leaves_alone any g++ -c api.cpp
  fixture kernel.hip main.cpp
  leaves_alone platform-macro hipcc --offload-arch=gfx90a -c api.cpp
  leaves_alone platform-macro clang++-15 --offload-arch=gfx90a kernel.hip main.cpp
}

@test "platform-macro: a header that files without HIP can include keeps the error" {
  write job.h 'struct job {' '#ifdef __HIP_PLATFORM_AMD__' '  void *stream;' '#endif' '  int size;' '};'
  echo '#include "job.h"' >>api.cpp
  run -1 shimmed g++ -c api.cpp
  assert_output --partial "$COMPLAINT"
  assert_output --partial 'job.h:2 differently; give every file -D__HIP_PLATFORM_AMD__'
  sed -i '1i #include <hip/hip_runtime_api.h>' job.h
  cures platform-macro "$COMPLAINT" g++ -c api.cpp
}

@test "platform-macro: a configure probe fails as it does bare, and an include under config.h is cured" {
  cp api.cpp conftest.cpp
  run -1 shimmed g++ -c conftest.cpp
  write config.h '#define HAVE_HIP'
  write real.cpp '#include "config.h"' '#ifdef HAVE_HIP' '#include "api.cpp"' '#endif'
  cures platform-macro "$COMPLAINT" g++ -c real.cpp
}
