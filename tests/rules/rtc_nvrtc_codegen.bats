load ../helper

# build_with OPTION...: ./isa describes the kernels.
build_with() {
  drive arithmetic.hip --offload-arch=gfx908 "$@" compile save=code
  kernels_of code >isa
}

changes_the_arithmetic() {
  run -1 drive_bare arithmetic.hip --offload-arch=gfx908 -ftz=true compile
  build_with
  assert_has isa 'float_denorm_mode_32 3'
  assert_has isa v_div_fixup_f32
  assert_regex "$(sed -n '/<fuse>/,/s_endpgm/p' isa)" 'v_fmac?_f32'
  assert_nothing_logged

  build_with -ftz=true
  refute_has isa 'float_denorm_mode_32 3'
  assert_has isa v_div_fixup_f32

  build_with --fmad=false
  assert_regex "$(sed -n '/<fuse>/,/s_endpgm/p' isa)" 'v_mul_f32.*v_add_f32'

  build_with --use_fast_math -Werror
  refute_has isa 'float_denorm_mode_32 3|v_div_fixup_f32'
  assert_has isa v_cmp_u_f32 # isnan still works
}

has_debug_info() {
  build_with -lineinfo
  assert_has code '\.debug_line'
  build_with -G
  assert_regex "$(llvm-dwarfdump-22 code)" 'DW_AT_name.*"result"'
}

# maps OPTIONS FLAGS: the compile is refused for its arch, after the options have been mapped and logged.
maps() {
  local words
  read -ra words <<<"$1"
  run -1 drive arithmetic.hip --offload-arch=gfx999 "${words[@]/#/option=}" compile
  assert_equal "$(options_given | sed 's/ *--offload-arch=gfx999//')" "$2"
}

@test "rtc-nvrtc-codegen: on 5.2.3 the options reach the code" {
  use_hiprtc 5.2
  changes_the_arithmetic
  has_debug_info
}

@test "rtc-nvrtc-codegen: on 6.3.3 the options reach the code" {
  use_hiprtc 6.3
  changes_the_arithmetic
  has_debug_info
}

@test "rtc-nvrtc-codegen: on 6.4.3 the options reach the code" {
  use_hiprtc 6.4
  changes_the_arithmetic
  has_debug_info
}

@test "rtc-nvrtc-codegen: -rdc gives bitcode, and a code object to a caller that asks for one" {
  use_hiprtc 6.4
  drive arithmetic.hip --offload-arch=gfx908 -rdc=true -ftz=true compile bitcode=bitcode save=code
  assert_equal "$(head -c 2 bitcode)" BC
  kernels_of code >isa
  assert_has isa 'float_denorm_mode_32 0'
}

@test "rtc-nvrtc-codegen: asking for the code of a program that needs a link is an error" {
  use_hiprtc 6.4
  write part.hip '__device__ int other();' 'extern "C" __global__ void part(int *p) { *p = other(); }'
  run -1 drive part.hip --offload-arch=gfx908 --device-c compile save=code
  assert_line compiled
  assert_line --regexp '^GetCodeSize: error'
  assert_output --partial 'link the result of hiprtcGetBitcode'
}

@test "rtc-nvrtc-codegen: clang's flags, others' values and bad values stay" {
  use_hiprtc 5.2
  maps '-ffp-contract=fast --fmad=false' '-ffp-contract=off -ffp-contract=fast'
  exact=-fhip-fp32-correctly-rounded-divide-sqrt
  maps "--use_fast_math $exact" "-fgpu-flush-denormals-to-zero $exact"
  maps '-I -dc --ftz=perhaps' ' -I -dc --ftz=perhaps'
}
