load ../helper

HANDLER=__glibcxx_assert_fail

setup() {
  start_in_sandbox
  # clang reads <string_view> before any forced include.
  write pick.hip '#include <hip/hip_runtime_api.h>' '#include <array>' '#include <string_view>' \
    '__global__ void pick(int *p) { std::array<int, 2> a{{1, 2}}; *p = a[*p] + std::string_view("ab", 2)[p[1]]; }' \
    'int on_host(std::array<int, 2> &a, int i) { return a[i]; }'
  FLAGS=(--offload-arch=gfx90a -std=c++17)
}

@test "glibcxx-assertions: with GCC 12 the device traps and the host keeps its handler" {
  for toolchain in debian12 opt19; do
    use_toolchain $toolchain
    cures glibcxx-assertions $HANDLER hipcc "${FLAGS[@]}" -D_GLIBCXX_ASSERTIONS -MD -c pick.hip
    assert_regex "$(nm pick.o)" "U _ZSt21$HANDLER"
    assert_dependencies_exist pick.d
  done
  shimmed hipcc "${FLAGS[@]}" -Wp,-D_GLIBCXX_ASSERTIONS --cuda-device-only -S pick.hip -o pick.s
  assert_has pick.s s_trap
}

@test "glibcxx-assertions: a newer GCC names the handler with no flag at all" {
  use_toolchain opt19
  local gcc=("$TOOLCHAINS"/forky/usr/lib/gcc/x86_64-linux-gnu/*)
  cures glibcxx-assertions $HANDLER hipcc "${FLAGS[@]}" --gcc-install-dir="${gcc[-1]}" --cuda-device-only -S pick.hip -o pick.s
  refute_has pick.s s_trap
  shimmed hipcc "${FLAGS[@]}" --gcc-install-dir="${gcc[-1]}" -O0 --cuda-device-only -S pick.hip -o pick.s
  assert_has pick.s s_trap
}

@test "glibcxx-assertions: clang 21's own handler gets the abort that it lacks" {
  use_toolchain forky
  cures glibcxx-assertions 'undefined hidden symbol: abort' \
    hipcc "${FLAGS[@]}" -O0 --cuda-device-only --no-gpu-bundle-output -c pick.hip -o pick.co
  assert_regex "$(llvm-objdump-22 -d pick.co)" s_trap
  settles hipcc "${FLAGS[@]}" -fgpu-rdc -D_GLIBCXX_ASSERTIONS -c pick.hip
}

@test "glibcxx-assertions: a project's own overload does not clash" {
  use_toolchain opt19
  write own.hip 'namespace std {' \
    "__attribute__((device)) inline void $HANDLER(const char *, int, const char *, const char *) noexcept {} }" \
    '#include "pick.hip"'
  shimmed hipcc "${FLAGS[@]}" -D_GLIBCXX_ASSERTIONS --cuda-device-only -fsyntax-only own.hip
  assert_fired glibcxx-assertions
}

@test "glibcxx-assertions: not without assertions, the library, or a fault in the toolchain" {
  fixture tiny.hip
  leaves_alone any hipcc "${FLAGS[@]}" -c pick.hip
  leaves_alone any hipcc "${FLAGS[@]}" -D_GLIBCXX_ASSERTIONS -c tiny.hip
  leaves_alone any hipcc "${FLAGS[@]}" -D_GLIBCXX_ASSERTIONS -Xarch_device -U_GLIBCXX_ASSERTIONS -c pick.hip
  leaves_alone glibcxx-assertions clang++-19 -D_GLIBCXX_ASSERTIONS -x c++ -c pick.hip
  use_toolchain forky
  leaves_alone any hipcc "${FLAGS[@]}" -c pick.hip
  write runtime.hip '#include <hip/hip_runtime.h>' '#include "pick.hip"'
  shimmed hipcc "${FLAGS[@]}" -D_GLIBCXX_ASSERTIONS --cuda-device-only -c runtime.hip
  assert_nothing_logged
}
