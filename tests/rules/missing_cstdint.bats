load ../helper

setup() { start_in_sandbox; }

HOST=(-D__HIP_PLATFORM_AMD__ -c t.cpp)

@test "missing-cstdint: the types are the C library's own, and the source's feature macros still count" {
  write t.cpp '#define _GLIBCXX_USE_CXX11_ABI 0' 'uint64_t widen(std::uint8_t, int64_t, std::uintptr_t) { return 0; }' \
    '#include <stdint.h>' '#include <string>' 'void name(std::string) {}'
  cures missing-cstdint 'does not name a type' g++ -Wall -Werror "${HOST[@]}"
  assert_regex "$(nm t.o)" '_Z4nameSs.*_Z5widenhlm'
}

@test "missing-cstdint: both passes of a HIP compile get the same types" {
  use_toolchain forky
  write t.hip '__host__ __device__ __attribute__((used)) void take(std::int64_t, std::uint16_t) {}'
  cures missing-cstdint "no type named 'int64_t'" hipcc --offload-arch=gfx90a -fgpu-rdc -save-temps -c t.hip
  assert_has t-host-*.s _Z4takelt
  assert_regex "$(llvm-nm-22 t-hip-amdgcn-amd-amdhsa-gfx90a.bc)" _Z4takelt
}

@test "missing-cstdint: not for a source that has its own types, or that has nothing to do with HIP" {
  write t.cpp 'typedef unsigned long uint32_t;' 'uint32_t count;'
  builds_untouched g++ "${HOST[@]}"
  write t.cpp 'uint32_t count;'
  still_fails uint32_t g++ -c t.cpp
  assert_nothing_logged
}

@test "missing-cstdint: the error stays if an #if would read one of the limits as 0" {
  write t.cpp '#if UINTPTR_MAX > 0xffffffff' 'uint64_t word;' '#else' 'uint32_t word;' '#endif'
  run -1 shimmed g++ -D__HIP_PLATFORM_AMD__ -c t.cpp
  assert_output --partial uint32_t
  write t.cpp 'uint32_t word;'
  shimmed g++ -D__HIP_PLATFORM_AMD__ -c t.cpp
}
