load ../helper

@test "nvcc-flags: a hipified line builds on every toolchain, and the -O0 of -Xptxas goes with it" {
  write t.hip '#ifndef __OPTIMIZE__' '#error the -O0 was left' '#endif' '__attribute__((device)) int answer;'
  for toolchain in debian12 forky opt19 opt22; do
    use_toolchain $toolchain
    cures nvcc-flags error: hipcc --offload-arch=gfx90a -O2 --expt-relaxed-constexpr --expt-extended-lambda \
      --threads 4 -gencode arch=compute_80,code=sm_80 -arch=sm_80 -Xptxas -O0 -ccbin g++ --use_fast_math \
      -Werror cross-execution-space-call -std c++17 -lineinfo -c t.hip
    assert_archs t.o gfx90a
  done
}

@test "nvcc-flags: clang gets the cure too where it builds HIP" {
  use_toolchain forky
  fixture tiny.hip
  cp tiny.hip tiny.cpp
  cures nvcc-flags error: clang++-21 --offload-arch=gfx90a -x cu --extended-lambda -c tiny.cpp
  assert_archs tiny.o gfx90a
}

@test "nvcc-flags: CMake's -isystem=DIR finds the header, unless there is a sysroot" {
  write include/own.h ''
  write t.hip '#include <own.h>'
  cures nvcc-flags "'own.h' file not found" hipcc --offload-arch=gfx90a -isystem="$PWD/include" -fsyntax-only t.hip
  keeps '--sysroot=/ -isystem=/usr/local/include'
}

@test "nvcc-flags: -dc makes objects whose device code links together" {
  use_toolchain forky
  write a.cu '__attribute__((device)) int part() { return 1; }' 'int main() {}'
  write b.cu '#include <hip/hip_runtime_api.h>' '__device__ int part();' '__global__ void whole(int *p) { *p = part(); }'
  cures nvcc-flags 'undefined' hipcc --offload-arch=gfx90a -dc b.cu -o b.o
  shimmed hipcc --offload-arch=gfx90a --device-c a.cu -o a.o
  shimmed hipcc --offload-arch=gfx90a -rdc=true a.o b.o -o app
  assert_archs app gfx90a
}

@test "nvcc-flags: --use_fast_math loosens device code, keeps its NaN, and leaves the host as it was" {
  fixture arithmetic.hip
  for toolchain in debian12 opt22; do
    use_toolchain $toolchain
    local compile=(hipcc --offload-arch=gfx90a -fuse-cuid=none -fgpu-rdc arithmetic.hip)
    device_code exact.ll "${compile[@]}"
    device_code fast.ll "${compile[@]}" --use_fast_math
    refute_has exact.ll 'preserve-sign|!fpmath'
    assert_has fast.ll 'denormal.*preserve-?sign'
    [[ $toolchain == debian12 ]] || assert_has fast.ll 'fdiv.*!fpmath'
    assert_has fast.ll 'fcmp.* un[eo] '
    shimmed "${compile[@]}" --cuda-host-only -S -o exact.s
    shimmed "${compile[@]}" --cuda-host-only -S -o fast.s --use_fast_math
    cmp exact.s fast.s
  done
  shimmed hipcc --offload-arch=gfx90a --use_fast_math arithmetic.hip -o app
  bare ./app
}

@test "nvcc-flags: --fmad=false leaves no fused multiply-add in the device code" {
  fixture arithmetic.hip
  local compile=(hipcc --offload-arch=gfx90a -fgpu-rdc arithmetic.hip)
  device_code fused.ll "${compile[@]}"
  device_code apart.ll "${compile[@]}" --fmad=false
  assert_has fused.ll 'fmul contract'
  refute_has apart.ll 'contract|fmuladd'
}

@test "nvcc-flags: -lineinfo gives line tables and never lessens -g" {
  fixture arithmetic.hip
  device_code lines.ll hipcc --offload-arch=gfx90a -fgpu-rdc -lineinfo arithmetic.hip
  assert_has lines.ll 'emissionKind: LineTablesOnly'
  maps '-g --generate-line-info' -g
  maps '-lineinfo -G' -g
  assert_equal "$(rewritten hipcc --offload-arch=gfx90a -c arithmetic.hip -G)" '--offload-arch=gfx90a -c arithmetic.hip -g'
}

@test "nvcc-flags: finds them in a response file and in hipcc's variable" {
  fixture tiny.hip
  write flags '-gencode' 'arch=compute_80,code=sm_80'
  cures nvcc-flags error: hipcc --offload-arch=gfx90a @flags -c tiny.hip
  HIPCC_COMPILE_FLAGS_APPEND='--threads 4 -DKEPT' cures nvcc-flags error: hipcc --offload-arch=gfx90a -c tiny.hip
  assert_archs tiny.o gfx90a
}

@test "nvcc-flags: an unknown flag, a bad value and another product's flag still fail" {
  fixture tiny.hip
  for flag in --expt-nonsense --ptx --device-link -rdc=maybe --fmad=maybe; do
    run ! shimmed hipcc --offload-arch=gfx90a $flag -fsyntax-only tiny.hip
    assert_output --partial "'$flag'"
  done
  assert_nothing_logged
}
