load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  pose_as_hip 7 0
  grep -rlE 'include <c?(string|stdio|thread)' hip | xargs sed -i -E 's/include <(string.h|cstring|stdio.h|cstdio|thread)>/include <stddef.h>/'
  HOST=(-D__HIP_PLATFORM_AMD__ -I/opt/rocm/include -c)
}

@test "dropped-includes: host code gets the C library's memcpy, beside HIP's for the device" {
  write t.hip '#include <hip/hip_runtime.h>' 'void copy(char *p, int n) { memcpy(p, p + n, n); }'
  cures dropped-includes "no matching function for call to 'memcpy'" hipcc --offload-arch=gfx90a --cuda-host-only -c t.hip -o t.o
  assert_regex "$(nm -u t.o)" ' memcpy'
}

@test "dropped-includes: the source's own feature macros still count, with GCC too" {
  write t.c '#define _GNU_SOURCE' '#include <hip/hip_runtime_api.h>' \
    'char *f(char *p) { fputs(p, stderr); return strchrnul(p + strlen(p) / 2, 1); }'
  cures dropped-includes stderr gcc -Werror=implicit-function-declaration "${HOST[@]}" t.c
  assert_regex "$(nm -u t.o)" 'stderr.*strchrnul'
}

@test "dropped-includes: not for a source that has its own function, or another error" {
  write t.cpp '#include <hip/hip_runtime_api.h>' 'static int strlen(const char *) { return 7; }' 'int n = strlen("");'
  builds_untouched g++ "${HOST[@]}" t.cpp
  echo 'int m = made_up;' >>t.cpp
  still_fails made_up g++ "${HOST[@]}" t.cpp
  assert_nothing_logged
}
