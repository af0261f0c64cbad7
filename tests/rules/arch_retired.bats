load ../helper

@test "arch-retired: megablocks' list builds on a compiler without gfx940 and gfx941" {
  use_toolchain forky
  fixture tiny.hip
  cures arch-retired gfx940 hipcc --offload-arch={gfx90a,gfx940,gfx941,gfx942} -c tiny.hip
  assert_archs tiny.o gfx90a gfx942
}

@test "arch-retired: features and -Xarch options follow to the successor" {
  use_toolchain forky
  fixture tiny.hip
  cures arch-retired gfx941 hipcc --offload-arch=gfx941:xnack+ -c tiny.hip
  assert_archs tiny.o gfx942:xnack+
  assert_equal "$(rewritten hipcc --offload-arch=gfx940 -Xarch_gfx940 -DOLD -c tiny.hip)" \
    '--offload-arch=gfx942 -Xarch_gfx942 -DOLD -c tiny.hip'
}

@test "arch-retired: it never makes a clash" {
  use_toolchain forky
  fixture tiny.hip
  cures arch-retired gfx940 hipcc --offload-arch=gfx940 --offload-arch=gfx942:xnack- -c tiny.hip
  assert_archs tiny.o gfx942:xnack-
}

@test "arch-retired: finds the arch in --amdgpu-target, a response file and hipcc's variables" {
  use_toolchain forky
  fixture tiny.hip
  write flags --offload-arch=gfx940
  for hiding in 'hipcc --amdgpu-target=gfx940' 'hipcc @flags' 'HCC_AMDGPU_TARGET=gfx940 hipcc' \
    'HIPCC_COMPILE_FLAGS_APPEND=--offload-arch=gfx940 hipcc'; do
    cures arch-retired gfx940 sh -c "$hiding -c tiny.hip"
    assert_archs tiny.o gfx942
  done
}

@test "arch-retired: a link that only repeats the list passes too" {
  use_toolchain forky
  fixture main.cpp
  bare c++ -c main.cpp
  cures arch-retired gfx940 clang++-21 --hip-link --offload-arch=gfx940 main.o -o app
  bare ./app
}

@test "arch-retired: a compiler that knows gfx940 keeps it" {
  use_toolchain opt19
  fixture tiny.hip
  shimmed hipcc --offload-arch=gfx940 -c tiny.hip
  assert_archs tiny.o gfx940
  assert_nothing_logged
}

@test "arch-retired: code for the old arch alone keeps the error, and the warning's advice builds it" {
  use_toolchain forky
  write guard.h '#if defined(__gfx90a__) || defined(__gfx940__)' '#define VALUE 0x12345' '#else' '#define VALUE 0' '#endif' \
    '#ifdef __gfx942__' '#endif'
  write put.hip '#include "guard.h"' '__attribute__((global)) void put(int *p) { *p = VALUE; }'
  run -1 shimmed hipcc --offload-arch=gfx940 -nogpuinc --cuda-device-only -S put.hip -o put.s
  assert_output --partial 'add -D__gfx940__'
  shimmed hipcc --offload-arch=gfx940 -D__gfx940__ -nogpuinc --cuda-device-only -S put.hip -o put.s
  assert_has put.s 0x12345
  assert_equal "$(rewritten hipcc --offload-arch={gfx940,gfx942} -c put.hip)" '--offload-arch=gfx942 -c put.hip'
  write both.hip '#if __gfx940__' '#elif __gfx942__' '#endif' '// __gfx940__'
  assert_equal "$(rewritten hipcc --offload-arch=gfx940 -c both.hip)" '--offload-arch=gfx942 -c both.hip'
}
