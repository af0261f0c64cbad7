load ../helper

setup() {
  start_in_sandbox
  use_toolchain forky
  write t.cpp '#include <hip/hip_runtime_api.h>' '#include <chrono>' '__noinline__ int answer() { return 42; }'
  HOST=(-std=c++20 -D__HIP_PLATFORM_AMD__ -c t.cpp)
}

@test "noinline-macro: <chrono> builds after HIP's header, and the source keeps the macro" {
  for compiler in clang++-21 g++; do
    cures noinline-macro __gnu__::__noinline__ $compiler "${HOST[@]}"
    assert_regex "$(nm -C t.o)" 'T answer'
  done
}

@test "noinline-macro: not for a source that includes <chrono> first" {
  sed -i '1i #include <chrono>' t.cpp
  builds_untouched clang++-21 "${HOST[@]}"
}
