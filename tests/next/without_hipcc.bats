# Builds that call hipcc or hipconfig, on a ROCm that has neither.
load ../helper

setup() {
  start_in_sandbox
  use_toolchain therock24
  use_private_copy
  write kernel.cpp '__attribute__((device)) int answer = 42;' '#ifndef __OPTIMIZE__' '#error hipcc adds -O3' '#endif'
  fixture main.cpp
  export HIPSHIM_ARCH=gfx942
}

attached() { hipshim_in_toolchain attach >/dev/null && bare "$@"; }

# builds_by WAY MAKE_VARIABLE...
builds_by() {
  rm -f app ./*.o
  "$1" make "${@:2}"
  assert_archs app gfx942
  bare ./app
}

@test "without hipcc: a Makefile builds, whether it searches PATH or spells out the root" {
  # shellcheck disable=SC2016 # make expands them
  write Makefile 'HIPCC = hipcc' 'app: kernel.o main.o; $(HIPCC) $^ -o $@' '%.o: %.cpp; $(HIPCC) -nogpuinc -c $<'
  fails_bare hipcc make
  for way in shimmed with_path; do builds_by $way; done
  # The backquotes bring in a shell. make itself would look for the file, which only attach creates.
  # shellcheck disable=SC2016
  builds_by shimmed 'HIPCC=`hipconfig --path`/bin/hipcc'
  builds_by attached HIPCC=/opt/rocm/bin/hipcc
}

@test "without hipcc: CMake finds HIP's compiler through hipconfig" {
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(demo LANGUAGES CXX HIP)' \
    'add_library(kernels SHARED tiny.hip)'
  fixture tiny.hip
  fails_bare 'Failed to find HIP root directory' cmake -S . -B build -G Ninja
  rm -r build
  shimmed cmake -S . -B build -G Ninja
  shimmed cmake --build build
  assert_archs build/libkernels.so gfx942
}

@test "without hipcc: after attach, a plain CMake build has all the wanted archs" {
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(demo LANGUAGES HIP)' \
    'add_library(kernels SHARED tiny.hip)'
  fixture tiny.hip
  HIPSHIM_ARCH=gfx90a,gfx942 attached sh -c 'cmake -S . -B build -G Ninja && cmake --build build'
  assert_archs build/libkernels.so gfx90a gfx942
  refute_has build/build.ninja hipshim
}

@test "without hipcc: doctor finds rocPRIM in include/hipccl" {
  run -0 hipshim_in_toolchain doctor
  assert_line --regexp 'rocPRIM .*/include/hipccl/rocprim'
}
