load ../helper

# spellings LONG SHORT VALUE: nvcc's four ways to give an option with a value.
spellings() { printf '%s\n' "--$1 $3" "--$1=$3" "-$2 $3" "-$2=$3"; }

# maps_each LONG SHORT VALUE RESULT
maps_each() {
  local spelling
  while read -r spelling; do maps "$spelling" "$4"; done < <(spellings "$@")
}

@test "nvcc-flags: a hipified line builds on every bed, and the -O0 of -Xptxas goes with it" {
  write t.hip '#ifndef __OPTIMIZE__' '#error the -O0 was left' '#endif' '__attribute__((device)) int answer;'
  for bed in debian12 forky opt19 opt22; do
    use_bed $bed
    cures nvcc-flags error: hipcc --offload-arch=gfx90a -O2 --expt-relaxed-constexpr --expt-extended-lambda \
      --threads 4 -gencode arch=compute_80,code=sm_80 -arch=sm_80 -Xptxas -O0 -ccbin g++ --use_fast_math \
      -Werror cross-execution-space-call -std c++17 -lineinfo -c t.hip
    assert_archs t.o gfx90a
  done
}

@test "nvcc-flags: clang gets the cure too where it builds HIP" {
  use_bed forky
  fixture tiny.hip
  cp tiny.hip tiny.cpp
  cures nvcc-flags error: clang++-21 --offload-arch=gfx90a -x cu --extended-lambda -c tiny.cpp
  assert_archs tiny.o gfx90a
}

@test "nvcc-flags: a dropped option takes its value along, in all four spellings" {
  while read -r long short value; do
    maps "$(spellings "$long" "$short" "$value" | paste -sd ' ')" ''
  done <<'OPTIONS'
ptxas-options Xptxas -O0
nvlink-options Xnvlink -c
archive-options Xarchive -o
cudafe-options Xcudafe --diag_suppress=177
fatbin-options Xfatbin -compress-all
generate-code gencode arch=compute_80,code=[sm_80,compute_80]
gpu-architecture arch sm_90a
gpu-architecture arch native
gpu-code code sm_80
threads t 16
compiler-bindir ccbin /usr/bin/g++
keep-dir keep-dir out.cu
maxrregcount maxrregcount 32
cudart cudart shared
diag-suppress diag-suppress 20012,20013
default-stream default-stream legacy
split-compile split-compile 0
Ofast-compile Ofc max
optimization-info opt-info inline
compress-mode compress-mode size
Werror Werror cross-execution-space-call
fmad fmad true
ftz ftz false
prec-div prec-div false
OPTIONS
}

@test "nvcc-flags: options without a value go in both spellings" {
  maps '--expt-relaxed-constexpr -expt-relaxed-constexpr --extended-lambda -extended-lambda -t4' ''
  maps '--resource-usage -res-usage --restrict -restrict -dlto -Wno-deprecated-gpu-targets -objtemp' ''
  maps '-forward-unknown-to-host-compiler --allow-unsupported-compiler -ewp -err-no' ''
}

@test "nvcc-flags: options with an equivalent map to it, in all four spellings" {
  maps_each relocatable-device-code rdc true -fgpu-rdc
  maps_each relocatable-device-code rdc false -fno-gpu-rdc
  maps_each default-stream default-stream per-thread -fgpu-default-stream=per-thread
  maps_each fmad fmad false '-Xarch_device -ffp-contract=off'
  maps_each ftz ftz true -fgpu-flush-denormals-to-zero
  maps_each gpu-architecture arch gfx908 --offload-arch=gfx908
  maps_each x x cu '-x hip'
  maps_each machine m 64 -m64
  maps_each optimize O 2 -O2
  maps_each ftemplate-depth ftemplate-depth 99 -ftemplate-depth=99
  maps_each Werror Werror all-warnings -Werror
}

@test "nvcc-flags: lists of paths and names become one option each" {
  maps '--include-path a,b --system-include=c --pre-include d.h,e.h' '-Ia -Ib -isystem c -include d.h -include e.h'
  maps '--library-path a --library m,dl -D=A,B=1 -I=c' '-La -lm -ldl -DA -DB=1 -Ic'
}

@test "nvcc-flags: CMake's -isystem=DIR finds the header, unless there is a sysroot" {
  write include/own.h ''
  write t.hip '#include <own.h>'
  cures nvcc-flags "'own.h' file not found" hipcc --offload-arch=gfx90a -isystem="$PWD/include" -fsyntax-only t.hip
  keeps '--sysroot=/ -isystem=/usr/local/include'
}

@test "nvcc-flags: -dc makes objects whose device code links together" {
  use_bed forky
  write a.cu '__attribute__((device)) int part() { return 1; }' 'int main() {}'
  write b.cu '#include <hip/hip_runtime_api.h>' '__device__ int part();' '__global__ void whole(int *p) { *p = part(); }'
  cures nvcc-flags 'undefined' hipcc --offload-arch=gfx90a -dc b.cu -o b.o
  shimmed hipcc --offload-arch=gfx90a --device-c a.cu -o a.o
  shimmed hipcc --offload-arch=gfx90a -rdc=true a.o b.o -o app
  assert_archs app gfx90a
}

@test "nvcc-flags: --use_fast_math loosens device code, keeps its NaN, and leaves the host as it was" {
  fixture arithmetic.hip
  for bed in debian12 opt22; do
    use_bed $bed
    local compile=(hipcc --offload-arch=gfx90a -fuse-cuid=none -fgpu-rdc arithmetic.hip)
    device_code exact.ll "${compile[@]}"
    device_code fast.ll "${compile[@]}" --use_fast_math
    refute_has exact.ll 'preserve-sign|!fpmath'
    assert_has fast.ll 'denormal.*preserve-?sign'
    [[ $bed == debian12 ]] || assert_has fast.ll 'fdiv.*!fpmath'
    assert_has fast.ll 'fcmp.* un[eo] '
    shimmed "${compile[@]}" --cuda-host-only -S -o exact.s
    shimmed "${compile[@]}" --cuda-host-only -S -o fast.s --use_fast_math
    cmp exact.s fast.s
  done
  shimmed hipcc --offload-arch=gfx90a --use_fast_math arithmetic.hip -o app
  bare ./app
}

@test "nvcc-flags: an option beside --use_fast_math wins over it" {
  maps '-use_fast_math --ftz=false' -fno-hip-fp32-correctly-rounded-divide-sqrt
  maps '--prec-sqrt true --use_fast_math' -fgpu-flush-denormals-to-zero
  maps '--prec-div=false -prec-sqrt false' -fno-hip-fp32-correctly-rounded-divide-sqrt
}

@test "nvcc-flags: --fmad=false leaves no fused multiply-add in the device code" {
  fixture arithmetic.hip
  local compile=(hipcc --offload-arch=gfx90a -fgpu-rdc arithmetic.hip)
  device_code fused.ll "${compile[@]}"
  device_code apart.ll "${compile[@]}" --fmad=false
  assert_has fused.ll 'fmul contract'
  refute_has apart.ll 'contract|fmuladd'
}

@test "nvcc-flags: device flags go where there is no device code" {
  write plain.c 'int plain;'
  assert_equal "$(rewritten hipcc --use_fast_math --fmad=false --default-stream per-thread -c plain.c)" \
    '-DHIP_API_PER_THREAD_DEFAULT_STREAM -c plain.c'
  assert_equal "$(rewritten hipcc --use_fast_math --default-stream per-thread plain.o)" plain.o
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

@test "nvcc-flags: clang's meaning of a short name wins" {
  keeps '-lib -link -lto -ldir -t -time -e main -G 8 -arch x86_64 -dp -Werror -Werror=reorder -O2 -std=c++17 -m64'
  keeps '-MT -dc -Xclang -keep -mllvm -threads -I -lineinfo'
}

@test "nvcc-flags: an unknown flag, a bad value and another product's flag still fail" {
  fixture tiny.hip
  for flag in --expt-nonsense --ptx --device-link -rdc=maybe --fmad=maybe; do
    run ! shimmed hipcc --offload-arch=gfx90a $flag -fsyntax-only tiny.hip
    assert_output --partial "'$flag'"
  done
  assert_nothing_logged
}

@test "nvcc-flags: gcc, a clang that builds CUDA and a hipcc that runs nvcc keep them" {
  write k.cu ''
  leaves_alone any g++ -dc -x c++ -c k.cu
  leaves_alone any clang++-19 --offload-arch=sm_80 -x cu --use_fast_math -c k.cu
  HIP_PLATFORM=nvidia leaves_alone any hipcc --use_fast_math -Xcompiler -fPIC -arch=sm_80 -c k.cu
}
