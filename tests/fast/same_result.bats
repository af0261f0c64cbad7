# shellcheck disable=SC2034 # lib/fast.bash reads the variables
load ../helper

setup() {
  start_in_sandbox
  use_small_compiles
}

assert_lists_jobs() {
  HIPSHIM_FAST=on run -0 hipshim_in_toolchain explain -- "$@"
  assert_line 'Fast mode runs these jobs; --json shows their arguments:'
}

# traced STATUS COMMAND...: runs it through the shim, and lists in ./trace the programs that it starts.
traced() {
  run "-$1" bare strace --seccomp-bpf -f -qq -s 999 -v -e trace=execve -o trace "$TEST_PREFIX/bin/hipshim" exec "${@:2}"
}

# uses_fast_mode COMMAND...: with clang 22, only fast mode leaves code in the cache.
uses_fast_mode() {
  rm -rf "$HOME/.cache/hipshim/code"
  "$@" && (($(cached_results)))
}

@test "a real kernel is the same, on each hipcc" {
  write t.hip '#include <hip/hip_runtime.h>' '#include <cassert>' \
    'template <class T> __global__ void scale(T *p, T by) { p[threadIdx.x] = p[threadIdx.x] * by; }' \
    'void run(float *p) { assert(p); scale<<<1, 64>>>(p, 2.f); }'
  COMPILE=(hipcc --offload-arch=gfx90a -O2)
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    same_as_bare t.hip
    assert_archs fast.o gfx90a
    assert_lists_jobs "${COMPILE[@]}" -c t.hip
  done
}

@test "several archs, relocatable code, debug information and the new driver" {
  COMPILE[0]='clang++-22'
  for flags in --offload-arch=gfx1030 -fgpu-rdc '--offload-new-driver -fgpu-rdc' --cuda-device-only -g -Werror; do
    read -ra words <<<"$flags"
    same_as_bare t.hip "${words[@]}"
    assert_lists_jobs "${COMPILE[@]}" -c t.hip "${words[@]}"
  done
}

@test "warnings and errors are the same, in the same order" {
  COMPILE+=(--offload-arch=gfx1030 -Wall --param=unused=1)
  for line in 'void f() { int unused; }' 'int broken = ;'; do
    write t.hip '#include "h.h"' "$line"
    same_as_bare t.hip
    assert_has fast.out 'argument unused'
    assert_has fast.out 'generated when compiling for gfx1030'
  done
}

@test "an error that only a later pass has is reported in its place, and no pass is compiled again" {
  COMPILE+=(--offload-arch=gfx1030 -fgpu-rdc)
  write t.hip '#warning each pass' '#ifdef __gfx90a__' '#error this pass' '#endif'
  same_as_bare t.hip
  for launcher in '' ccache; do
    HIPSHIM_LAUNCHER=$launcher HIPSHIM_FAST=on traced 1 "${COMPILE[@]}" -c t.hip -o t.o
    assert_output "$(grep -v 'exit status' bare.out)"
    assert_equal "$(grep -c '"-emit-llvm-bc".*"-target-cpu", "gfx90a"' trace)" 1
  done
}

@test "a link of relocatable code for two archs, with either driver" {
  fixture rdc
  use_toolchain forky
  for driver in --no-offload-new-driver --offload-new-driver; do
    link=(hipcc --offload-arch={gfx90a,gfx1030} -fgpu-rdc "$driver" -fPIC -shared)
    bare "${link[@]}" -c rdc/call{er,ee}.hip
    bare "${link[@]}" call{er,ee}.o -o bare
    fast "${link[@]}" call{er,ee}.o -o fast
    cmp bare fast
    assert_lists_jobs "${link[@]}" call{er,ee}.o
  done
}

@test "each of several sources has its bare id, and after an error none is compiled again" {
  COMPILE[0]='clang++-22'
  cp t.hip u.hip
  bare "${COMPILE[@]}" -c t.hip u.hip
  cat t.o u.o >bare.objects
  uses_fast_mode fast "${COMPILE[@]}" -c t.hip u.hip
  cat t.o u.o | cmp - bare.objects
  rm t.o u.o
  write broken.hip 'int broken = ;'
  run -1 bare "${COMPILE[@]}" -c t.hip broken.hip u.hip
  bare_output=$output bare_objects=$(echo ./*.o)
  rm ./*.o
  HIPSHIM_FAST=on traced 1 "${COMPILE[@]}" -c t.hip broken.hip u.hip
  assert_output "$bare_output"
  assert_equal "$(echo ./*.o)" "$bare_objects"
  assert_equal "$(grep -c '"-fcuda-is-device".*"-header-include-file".*"broken.hip"\]' trace)" 1
  refute_has trace HIPSHIM_FAST=off
}

@test "the host pass needs no GPU code to start, and runs once" {
  write t.hip '#include "h.h"' '__attribute__((device)) char on_device[5000] = {1};' 'thread_local int zeros[99];' \
    'template <int N> char *at() { static int calls; return on_device + calls++; }' 'char *both() { at<1>(); return at<2>(); }'
  for clang in clang++-15 clang++-22; do
    COMPILE[0]=$clang
    compile_with bare t.hip -g -fdata-sections
    mv t.o bare.o
    HIPSHIM_FAST=on traced 0 "${COMPILE[@]}" -MD -MF t.d -c t.hip -g -fdata-sections -o t.o
    cmp t.o bare.o
    assert_equal "$(grep -oP '"-fcuda-include-gpubinary", "[^"]*\.\K\w+' trace)" placeholder
  done
}

@test "what fast mode does not understand runs the ordinary way" {
  write wrapper/clang++ '#!/bin/sh' 'clang++-19 "$@" && touch wrapped'
  chmod +x wrapper/clang++
  fast wrapper/clang++ "${COMPILE[@]:1}" -c t.hip
  assert [ -e wrapped ]
  fast "${COMPILE[@]}" -save-temps -c t.hip
  assert [ -s t-hip-amdgcn-amd-amdhsa-gfx90a.s ]
  fast "${COMPILE[@]}" -grecord-command-line -g -c t.hip
  refute_has t.o '###'
  HIPSHIM_FAST=on run -0 hipshim explain -- "${COMPILE[@]}" -save-temps -c t.hip
  assert_line 'Fast mode leaves it to the compiler: fast mode does not handle -save-temps.'
}

@test "-### only lists the jobs, however it is given" {
  write dry.rsp '-###'
  for option in '-###' @dry.rsp --dryrun; do
    run -0 fast "${COMPILE[@]}" "$option" -c t.hip
    assert_output --partial '"-cc1"'
    assert [ ! -e t.o ]
  done
}

@test "run --fast and the PATH prefix reach it, and audit mode does not use it" {
  COMPILE[0]='clang++-22'
  bare "${COMPILE[@]}" -c t.hip
  mv t.o bare.o
  uses_fast_mode hipshim run --fast -- "${COMPILE[@]}" -c t.hip
  cmp t.o bare.o
  HIPSHIM_MODE=audit run ! uses_fast_mode fast "${COMPILE[@]}" -c t.hip
  use_toolchain opt22
  bare hipcc "${COMPILE[@]:1}" -c t.hip
  mv t.o bare.o
  HIPSHIM_FAST=on uses_fast_mode with_path hipcc "${COMPILE[@]:1}" -c t.hip
  cmp t.o bare.o
}

@test "an attached ROCm's hipcc and clang use it, give the objects of the ROCm as it was, and compile no dry run" {
  use_toolchain opt22
  amd_shaped_rocm rocm
  export ROCM_PATH=$PWD/rocm HIP_CLANG_PATH=$PWD/rocm/llvm/bin
  for tool in bin/hipcc llvm/bin/clang++; do
    COMPILE[0]=$ROCM_PATH/$tool
    compile_with bare t.hip
    mv t.o bare.o
    bare hipshim attach
    HIPSHIM_FAST=on uses_fast_mode compile_with bare t.hip
    cmp t.o bare.o
    rm t.o
    HIPSHIM_FAST=on run -0 bare "${COMPILE[@]}" '-###' -c t.hip
    assert_output --partial '"-cc1"'
    assert_lists_jobs "${COMPILE[@]}" -c t.hip
    assert [ ! -e t.o ]
    bare hipshim detach
  done
}
