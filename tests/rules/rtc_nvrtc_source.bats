load ../helper

calls_a_plain_function() {
  write user.hip 'int twice(int x) { return 2 * x; }' \
    'template <class T> __global__ void k(T *p) { *p = twice(21); }'
  run -1 drive_bare user.hip 'name=k<int>' --offload-arch=gfx908 -default-device compile
  assert_output --partial twice
  drive user.hip 'name=k<int>' --offload-arch=gfx908 -default-device compile save=code.co
  assert_regex "$(kernels_of code.co)" 'v_mov_b32_e32 v[0-9], 42'
  assert_fired rtc-nvrtc-source
}

@test "rtc-nvrtc-source: -default-device on 5.2.3" {
  use_hiprtc 5.2
  calls_a_plain_function
}

@test "rtc-nvrtc-source: -default-device on 6.4.3" {
  use_hiprtc 6.4
  calls_a_plain_function
}

@test "rtc-nvrtc-source: an equals sign or a blank after a short option" {
  use_hiprtc 5.2
  write a/a.h '#define A 1'
  write b/b.h '#define B 1'
  write c.h '#define C 1'
  write user.hip '#include <a.h>' '#include <b.h>' 'constexpr int F = 1;' \
    'static_assert(A + B + C + D + E + F == 6, "");'
  options=(--offload-arch=gfx908 "-I $PWD/a" "-I=$PWD/b" "-include=$PWD/c.h" -D=D=1 '-D E=1' -DF=9 -U=F)
  run -1 drive_bare user.hip "${options[@]}" compile
  drive user.hip "${options[@]}" compile
}

@test "rtc-nvrtc-source: with a sysroot, -I= keeps clang's meaning" {
  use_hiprtc 5.2
  drive names.hip --offload-arch=gfx908 --sysroot=/ -I=/usr/include compile
  assert_nothing_logged
}
