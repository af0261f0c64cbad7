load ../helper

setup() {
  start_in_sandbox
  use_toolchain forky
  write t.cpp '#include <hip/hip_runtime_api.h>' 'void release(void *p) { hipFree(p); }'
  HOST=(-std=c++17 -O2 -D__HIP_PLATFORM_AMD__ -c t.cpp)
}

@test "hip-nodiscard: an unchecked call builds under -Werror, to the same object as without it" {
  for compiler in clang++-21 g++; do
    cures hip-nodiscard nodiscard $compiler -Werror "${HOST[@]}"
    bare $compiler -w "${HOST[@]}" -o plain.o
    cmp t.o plain.o
  done
}

@test "hip-nodiscard: in a HIP compile too" {
  cures hip-nodiscard nodiscard hipcc --offload-arch=gfx90a -Werror -c t.cpp
  assert_regex "$(nm -u t.o)" hipFree
}

@test "hip-nodiscard: the source's own nodiscard, and a check that is asked for by name, stay errors" {
  still_fails nodiscard clang++-21 -Werror -Werror=unused-result "${HOST[@]}"
  echo '[[nodiscard]] int own(); void f() { own(); }' >>t.cpp
  still_fails 'own();' clang++-21 -Werror "${HOST[@]}"
}

@test "hip-nodiscard: not for a source that casts the result away" {
  sed -i 's/hipFree/(void)hipFree/' t.cpp
  builds_untouched clang++-21 -Werror "${HOST[@]}"
}
