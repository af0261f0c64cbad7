load ../helper

includes_stdint() {
  write user.hip '#include <stdint.h>' '#include <stddef.h>' \
    'static_assert(sizeof(int64_t) == 8 && sizeof(uintptr_t) == 8 && INT16_MAX == 32767, "");' \
    'template <class T> __global__ void k(T *p, uint8_t *q) { *p = UINT64_C(1) << 40; }'
  run -1 drive_bare user.hip --offload-arch=gfx908 compile
  assert_output --partial 'typedef redefinition with different types'
  run -0 drive user.hip 'name=k<uint64_t>' --offload-arch=gfx908 compile
  assert_line 'k<uint64_t> is _Z1kIyEvPT_Ph'
  assert_fired rtc-stdint
}

@test "rtc-stdint: 5.2.3 takes stdint.h, and keeps its own uint64_t" {
  use_hiprtc 5.2
  includes_stdint
}

@test "rtc-stdint: 6.3.3 takes stdint.h, and keeps its own uint64_t" {
  use_hiprtc 6.3
  includes_stdint
}

@test "rtc-stdint: 6.4.3 takes stdint.h, and keeps its own uint64_t" {
  use_hiprtc 6.4
  includes_stdint
}

@test "rtc-stdint: the caller's own clashing typedef stays an error" {
  use_hiprtc 5.2
  write user.hip 'typedef long int64_t;'
  run -1 drive user.hip --offload-arch=gfx908 compile
  assert_output --partial ':1:14: error: typedef redefinition'
  assert_nothing_logged
}
