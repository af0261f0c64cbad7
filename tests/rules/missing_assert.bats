load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  pose_as_hip 7 1
  grep -rlE 'include <(assert.h|cassert)>' hip | xargs sed -i -E '/include <(assert.h|cassert)>/d'
  write t.cpp '#include <hip/hip_runtime.h>' 'int half_of(int n) { assert(n % 2 == 0); return n / 2; }'
}

@test "missing-assert: assertions work on the host and in a kernel" {
  echo '__global__ void k(int *p) { assert(*p != 12345); }' >>t.cpp
  cures missing-assert "undeclared identifier 'assert'" hipcc --offload-arch=gfx90a -c t.cpp
  assert_regex "$(nm -u t.o)" __assert_fail
  assert_has t.o '\*p != 12345'
}

@test "missing-assert: the source's own NDEBUG still counts, with GCC too" {
  sed -i '1i #define NDEBUG' t.cpp
  cures missing-assert 'was not declared' g++ -D__HIP_PLATFORM_AMD__ -I/opt/rocm/include -c t.cpp
  refute_has t.o __assert_fail
}

@test "missing-assert: not for a source that includes it" {
  sed -i '1i #include <cassert>' t.cpp
  builds_untouched "${TO_ASSEMBLY[@]}" t.cpp
}
