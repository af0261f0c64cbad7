load ../helper

setup() {
  start_in_sandbox
  use_hiprtc 6.4
  write cast.hip 'extern "C" __global__ void mark(int *p, long n) { *p = int{(int)n}; }'
}

@test "rtc-narrowing: the kernel is the one with a cast" {
  sed 's/(int)//' cast.hip >narrow.hip
  run -1 drive_bare narrow.hip --offload-arch=gfx90a compile
  assert_output --partial 'cannot be narrowed'
  run -0 drive narrow.hip --offload-arch=gfx90a compile save=narrow.co
  assert_fired rtc-narrowing
  drive_bare cast.hip --offload-arch=gfx90a compile save=cast.co
  assert_equal "$(kernels_of narrow.co)" "$(kernels_of cast.co)"
}

@test "rtc-narrowing: not for a program with a cast" {
  run -0 drive cast.hip --offload-arch=gfx90a compile
  refute_fired rtc-narrowing
}
