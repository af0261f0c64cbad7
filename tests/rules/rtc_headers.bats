load ../helper

ARCH=--offload-arch=gfx908

write_user() {
  write user.hip "${@/#/#include }" 'struct pair { char a; int b; };' \
    'static_assert(offsetof(pair, b) == 4, "");' '__global__ void k() {}'
}

@test "rtc-headers: 6.3.3 gets the headers of its own clang" {
  use_hiprtc 6.3
  write_user '<'{stddef,stdarg,float,limits,stdbool,iso646}'.h>'
  run -1 drive_bare user.hip "$ARCH" compile
  assert_output --partial "'stddef.h' file not found"
  run -0 drive user.hip "$ARCH" compile user.hip "$ARCH" compile
  assert_regex "$(options_given)" "^$ARCH -idirafter/.*/clang/19[.0-9]*/include$"
}

@test "rtc-headers: also from within another header, beside a name that needs its cure" {
  use_hiprtc 6.3
  write inner.h '#include <cstddef>'
  write_user '"inner.h"'
  run -0 drive header=inner.h user.hip 'name=(&k)' "$ARCH" compile
  assert_line '(&k) is _Z1kv'
  assert_equal "$(fired_rules | xargs)" 'rtc-headers rtc-names'
}

@test "rtc-headers: 5.2.3 without its clang's headers gets another's" {
  use_hiprtc 5.2
  write_user '<stddef.h>'
  mkdir empty
  mount_over /usr/lib/llvm-15/lib/clang empty
  run -1 drive_bare user.hip "$ARCH" compile
  assert_output --partial "'stddef.h' file not found"
  drive user.hip "$ARCH" compile
  assert_fired rtc-headers
}

@test "rtc-headers: a hipRTC that finds them, and a header that is not clang's, are left alone" {
  for release in 5.2 6.4; do
    use_hiprtc $release
    write_user '<stddef.h>'
    drive user.hip "$ARCH" compile
    write_user '<no_such_header.h>'
    run -1 drive user.hip "$ARCH" compile
    assert_output --partial ":1:10: fatal error: 'no_such_header.h' file not found"
  done
  assert_nothing_logged
}
