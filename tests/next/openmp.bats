# OpenMP offload and --hipstdpar on real compilers. Debian has no OpenMP device runtime, hence -nogpulib.
load ../helper

setup() {
  start_in_sandbox
  write twice.cpp 'void twice(float *value) {' '#pragma omp target map(value[:1])' '*value *= 2;' '}'
  export HIPSHIM_ARCH=gfx942
}

# assert_offloads OBJECT ID: the object holds device code for this arch and no other.
assert_offloads() { assert_equal "$(grep -aoE 'gfx[0-9a-f]{3,4}' "$1" | sort -u)" "$2"; }

@test "OpenMP offload: native, no arch and a retired arch build for the wanted one" {
  for toolchain in therock therock24; do
    use_toolchain $toolchain
    compile=(amdclang++ -fopenmp -nogpulib -c twice.cpp)
    cures arch-fill architecture "${compile[@]}" --offload-arch=native
    assert_offloads twice.o gfx942
    cures arch-fill 'cannot determine' "${compile[@]}" -fopenmp-targets=amdgcn-amd-amdhsa
    assert_offloads twice.o gfx942
    cures arch-retired gfx940 "${compile[@]}" --offload-arch=gfx940
    assert_offloads twice.o gfx942
  done
}

@test "OpenMP offload: the host keeps a hardening flag that the device refuses" {
  use_toolchain forky
  cures host-hardening 'cannot be specified on this target' \
    clang++-21 -fopenmp -nogpulib --offload-arch=gfx90a -fcf-protection -c twice.cpp
  assert_offloads twice.o gfx90a
  objdump --disassemble twice.o | grep -q endbr64
}

@test "OpenMP offload: hipcc's archs reach clang, and the source is not HIP" {
  use_toolchain therock
  write twice.cpp '#ifdef __HIP__' '#error HIP' '#endif' "$(cat twice.cpp)"
  cures hipcc-lost-archs 'cannot determine' \
    hipcc -fopenmp -fopenmp-targets=amdgcn-amd-amdhsa -nogpulib --offload-arch=gfx90a -c twice.cpp
  assert_offloads twice.o gfx90a
  assert_equal "$(fired_rules)" hipcc-lost-archs
}

@test "OpenMP offload: its objects are not taken for HIP's in a link" {
  use_toolchain sid
  bare clang++-22 -fopenmp -nogpulib --offload-arch=gfx90a -c twice.cpp
  leaves_alone any clang++-22 -fopenmp --offload-arch=gfx90a twice.o
  leaves_alone any clang++-22 --offload-link twice.o
  leaves_alone any clang++-22 -fopenmp twice.o
}

@test "--hipstdpar: a C++ source gets the wanted arch and keeps its hardening" {
  use_toolchain forky
  # Only the driver's own handling of the flag matters here, and the real forwarding header takes long to compile.
  write stdpar/hipstdpar_lib.hpp ''
  mkdir thrust rocprim
  write sum.cpp 'int sum(int a, int b) { return a + b; }' '__attribute__((device)) int answer = 42;'
  cures host-hardening 'cannot be specified on this target' clang++-21 --hipstdpar --hipstdpar-path=stdpar \
    --hipstdpar-thrust-path=. --hipstdpar-prim-path=. -fcf-protection -c sum.cpp
  assert_archs sum.o gfx942
  objdump --disassemble sum.o | grep -q endbr64
}
