load ../helper

setup() {
  start_in_sandbox
  use_hiprtc 6.3
}

@test "rtc-device-library: a program that calls the library gets it" {
  write user.hip 'extern "C" __device__ size_t __ockl_get_local_id(unsigned);' \
    'extern "C" __global__ void mark(int *p) { p[__ockl_get_local_id(0)] = 1; }'
  run -1 drive_bare user.hip --offload-arch=gfx1030 -nocudalib compile
  assert_output --partial 'undefined hidden symbol: __ockl_get_local_id'
  run -0 drive user.hip --offload-arch=gfx1030 -nocudalib compile save=user.co
  assert_fired rtc-device-library
  assert_regex "$(llvm-nm-22 --dynamic user.co)" 'mark\.kd'
  refute_regex "$(llvm-nm-22 --dynamic --undefined-only user.co)" ockl
}

@test "rtc-device-library: not for a program that does without it" {
  write user.hip 'extern "C" __global__ void mark(int *p) { *p = 1; }'
  run -0 drive user.hip --offload-arch=gfx1030 -nocudalib compile
  refute_fired rtc-device-library
}
