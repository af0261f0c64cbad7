load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  fixture tiny.hip
}

# hip_macros FLAG...: the __HIP_NO_ macros that the device pass of a retry is left with.
hip_macros() {
  write needs.hip "#ifdef __HIP_NO_${NEEDED:-HALF_CONVERSIONS}__" '#error __half' '#endif'
  shimmed hipcc --offload-arch=gfx90a -nogpuinc --cuda-device-only -E -dM needs.hip "$@" |
    grep -oP 'define __HIP_NO_\K(HALF|BFLOAT)\w+(?=__)' | sort | xargs
}

@test "half-conversions: conversions and operators come back on PyTorch's line" {
  write half.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' \
    '__global__ void add(__half *h, float f) { *h += static_cast<__half>(f); }'
  for toolchain in debian12 opt19; do
    use_toolchain $toolchain
    cures half-conversions 'no matching conversion' hipcc --offload-arch=gfx90a --cuda-device-only -S half.hip \
      -D__HIP_NO_HALF_{OPERATORS,CONVERSIONS}__=1 -U__CUDA_NO_HALF_{OPERATORS,CONVERSIONS}__ -o half.s
    assert_has half.s v_cvt_f16_f32
    assert_has half.s v_add_f16
  done
}

@test "half-conversions: only what the line asks for comes back" {
  local off=(-D__HIP_NO_{HALF_CONVERSIONS,HALF_OPERATORS,HALF2_OPERATORS,BFLOAT16_CONVERSIONS}__)
  assert_equal "$(NEEDED=HALF2_OPERATORS hip_macros "${off[@]}" -U__CUDA_NO_{HALF2_OPERATORS,BFLOAT16_CONVERSIONS}__)" \
    'HALF_CONVERSIONS HALF_OPERATORS'
}

@test "half-conversions: in any order and spelling" {
  local hip=__HIP_NO_HALF_CONVERSIONS__ cuda=__CUDA_NO_HALF_CONVERSIONS__ kept=-D__HIP_NO_HALF_OPERATORS__
  assert_equal "$(hip_macros $kept -U $cuda -D $hip=1)" HALF_OPERATORS
  assert_equal "$(hip_macros $kept -Wp,-D$hip -Wp,-U,$cuda)" HALF_OPERATORS
  assert_equal "$(hip_macros $kept -Xclang -D$hip --undefine-macro=$cuda)" HALF_OPERATORS
  assert_equal "$(hip_macros $kept -Xarch_gfx90a -D$hip -D$cuda -U$cuda)" HALF_OPERATORS
  assert_equal "$(HIPCC_COMPILE_FLAGS_APPEND=-D$hip hip_macros $kept -U$cuda)" HALF_OPERATORS
}

@test "half-conversions: not unless CUDA's are asked for and HIP's are off" {
  local hip=__HIP_NO_HALF_CONVERSIONS__ cuda=__CUDA_NO_HALF_CONVERSIONS__
  for flags in "-D$hip" "-U$cuda" "-D$hip -U$cuda -D$cuda" "-D$hip -U$cuda -U$hip"; do
    # shellcheck disable=SC2086 # it is a list of words
    leaves_alone any hipcc --offload-arch=gfx90a $flags -c tiny.hip
  done
}

@test "half-conversions: code that needs the operators off still builds" {
  write mixed.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' \
    'struct Small { __device__ Small(const __half &); __device__ operator __half() const; };' \
    '__device__ Small operator*(const Small &, const Small &);' \
    '__global__ void scale(Small *a, __half *b) { *a = *a * *b; }'
  shimmed hipcc --offload-arch=gfx90a --cuda-device-only -fsyntax-only mixed.hip \
    -D__HIP_NO_HALF_{OPERATORS,CONVERSIONS}__=1 -U__CUDA_NO_HALF_{OPERATORS,CONVERSIONS}__
  assert_nothing_logged
}
