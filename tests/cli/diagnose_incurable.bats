load ../helper

# assert_incurable ID ADVICE: it is all that ./build.log shows, and no `hipshim run` is advised.
assert_incurable() {
  assert_causes build.log "$1"
  run -0 hipshim diagnose build.log
  assert_line "  $1: no rule can cure this"
  assert_line --regexp '^ +why not: +[^ ]'
  assert_line --regexp "^ +change: .*$2"
  refute_output --partial 'YOUR COMMAND'
}

opencl_object() {
  write "$1.cl" "$2"
  clang-19 -target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O1 "${@:3}" -c "$1.cl"
}

@test "incurable: warpSize as a constant, but not any other conversion to int" {
  fixture rocm7_warp_size.hip
  sed s/warpSize/answer/ rocm7_warp_size.hip >other.hip
  compile=(clang++-22 -x hip -nogpuinc -nogpulib --offload-arch=gfx90a --cuda-device-only -fsyntax-only)
  failure_of "${compile[@]}" rocm7_warp_size.hip
  assert_incurable warp-size-constant 'only at run time'
  failure_of "${compile[@]}" other.hip
  assert_causes build.log
}

@test "incurable: hipblasDatatype_t, as clang and as gcc say it" {
  write gemm.cpp 'hipblasDatatype_t type;'
  for compiler in clang++-22 g++; do
    failure_of $compiler -fsyntax-only gemm.cpp
    assert_incurable hipblas-datatype hipDataType
  done
}

@test "incurable: a 32-bit shuffle mask" {
  use_toolchain forky
  write mask.hip '#include <hip/hip_runtime.h>' '__global__ void k(int *p) { *p = __shfl_sync(0xffffffff, *p, 0); }'
  failure_of hipcc -DHIP_ENABLE_WARP_SYNC_BUILTINS --offload-arch=gfx90a --cuda-device-only -fsyntax-only mask.hip
  assert_causes build.log shuffle-mask-width
  run -0 hipshim diagnose build.log
  assert_line --regexp '^ +why not: .*Warps of 32 lanes'
  assert_line --regexp '^ +only if: The archs have 32 lanes'
  refute_line 'Run it again like this:'
}

@test "incurable: no device library for the arch" {
  fixture tiny.hip
  failure_of clang++-19 -x hip -nogpuinc --rocm-device-lib-path=/usr/lib/x86_64-linux-gnu/amdgcn/bitcode \
    --offload-arch=gfx1201 -c tiny.hip
  assert_incurable no-device-library rocm-device-libs
}

@test "incurable: undefined __ocml_ and __ockl_ functions" {
  for function in __ocml_tgamma_f32 __ockl_wfred_add_f32; do
    opencl_object k "float $function(float); kernel void k(global float *p) { *p = $function(*p); }"
    failure_of ld.lld-19 --no-undefined -shared k.o
    assert_incurable device-function-unlinked 'before code is generated'
  done
}

@test "incurable: mixed code object versions, in objects and in bitcode" {
  for form in o:-O1 bc:-emit-llvm; do
    for version in 4 5; do
      opencl_object "v$version" "kernel void v$version() {}" "-mcode-object-version=$version" "${form#*:}"
    done
    failure_of ld.lld-19 -shared "v4.${form%:*}" "v5.${form%:*}"
    assert_incurable mixed-abi-versions -mcode-object-version
  done
}

@test "incurable: the math controls; the files that it names exist" {
  opencl_object k 'extern constant char __oclc_daz_opt; kernel void k(global char *p) { *p = __oclc_daz_opt; }'
  failure_of ld.lld-19 --no-undefined -shared k.o
  assert_incurable math-controls oclc_daz_opt_off.bc
  cd /usr/lib/x86_64-linux-gnu/amdgcn/bitcode
  grep -oE '\w+\.bc' <<<"$output" | xargs ls
}

@test "incurable: hipcc as CMake's HIP compiler" {
  use_toolchain forky
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(demo HIP)'
  failure_of cmake -B build -DCMAKE_HIP_COMPILER=hipcc
  assert_incurable cmake-hipcc-compiler 'CMAKE_HIP_COMPILER and HIPCXX unset'
}

@test "incurable: inline PTX, whether its constraints or its instructions fail" {
  for code in '"ex2.approx.f32 %0, %0;" : "+f"(*(float *)p)' '"mov.u32 %0, %%laneid;" : "=r"(*p)'; do
    write ptx.hip "__attribute__((global)) void k(int *p) { asm($code); }"
    failure_of clang++-22 -x hip -nogpuinc -nogpulib --offload-arch=gfx90a --cuda-device-only -c ptx.hip
    assert_incurable inline-ptx __HIP_PLATFORM_AMD__
  done
}
