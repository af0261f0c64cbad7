load ../helper

# refuses_unknown_archs ID: a real processor that the release lacks.
refuses_unknown_archs() {
  run drive_bare names.hip "--offload-arch=$1" compile
  assert_failure
  refute_output --partial "$1"
  run -1 drive names.hip "--offload-arch=$1" compile --offload-arch=gfx9o8 compile \
    --offload-arch=gfx1030:xnack+ compile compile -arch=sm_80 compile --offload-arch=gfx908 compile
  assert_line --index 0 'CompileProgram: error 5'
  assert_line --regexp "^hipshim: error: unknown GPU arch '$1': .*lib.* knows only .*gfx908 .*gfx90a"
  assert_line --partial "unknown GPU arch 'gfx9o8'"
  assert_line --regexp "'gfx1030:xnack\+': .* not with these features"
  assert_line --regexp 'no AMD GPU arch.*the options name none.*HIPSHIM_ARCH'
  assert_line --regexp "no AMD GPU arch.*'sm_80' is not one"
  assert_equal "${lines[-1]}" compiled
  assert_fired rtc-arch-check
}

@test "rtc-arch-check: 5.2.3 says why it has no arch, and does not crash" {
  use_hiprtc 5.2
  refuses_unknown_archs gfx1100
}

@test "rtc-arch-check: 6.3.3 says why it has no arch, and does not crash" {
  use_hiprtc 6.3
  refuses_unknown_archs gfx1250
}

@test "rtc-arch-check: 6.4.3 says why it has no arch, and does not crash" {
  use_hiprtc 6.4
  refuses_unknown_archs gfx940
}

@test "rtc-arch-check: an unknown arch is never swapped for a configured one" {
  use_hiprtc 5.2
  HIPSHIM_ARCH=gfx908 run -1 drive names.hip --offload-arch=gfx942 compile
  assert_output --partial "unknown GPU arch 'gfx942'"
}

@test "rtc-arch-check: it checks a configured arch and the device's too" {
  use_hiprtc 5.2
  HIPSHIM_ARCH=gfx942 run -1 drive names.hip compile
  assert_output --partial "unknown GPU arch 'gfx942'"
  with_gpu gfx1100
  run -1 drive names.hip compile
  assert_output --partial "unknown GPU arch 'gfx1100'"
}

@test "rtc-arch-check: features in either order pass" {
  use_hiprtc 5.2
  drive names.hip --offload-arch=gfx90a:xnack-:sramecc+ compile save=code.co
  assert_archs code.co gfx90a:sramecc+:xnack-
  assert_nothing_logged
}
