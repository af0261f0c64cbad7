load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt22
  COMPILE=(hipcc --offload-arch=gfx90a -nogpuinc)
}

@test "narrowing: the value is converted, and templates still see that it narrows" {
  write t.cu 'template <class T, class = decltype(int{*(T *)0})> int fits(int) { return 1; }' \
    'template <class T> int fits(...) { return 0; }' \
    'int main(int count, char **) { long n = count + 41; int sizes[] = {n}; return sizes[0] + fits<long>(0); }'
  cures narrowing 'cannot be narrowed' "${COMPILE[@]}" t.cu -o app
  run -42 bare ./app
}

@test "narrowing: a PyTorch extension's source gets the cure, and other HIP sources keep the error" {
  write t.hip 'int first(long n) { return int{n}; }'
  still_fails 'cannot be narrowed' "${COMPILE[@]}" -c t.hip
  cures narrowing 'cannot be narrowed' "${COMPILE[@]}" -DTORCH_EXTENSION_NAME=ops -Werror -c t.hip
  assert_regex "$(nm t.o)" first
}

@test "narrowing: not for a source with a cast, or a build that asks for the error" {
  write t.cu 'int first(long n) { return int{static_cast<int>(n)}; }'
  builds_untouched "${COMPILE[@]}" -c t.cu
  write t.cu 'int first(long n) { return int{n}; }'
  still_fails 'cannot be narrowed' "${COMPILE[@]}" -Werror=narrowing -c t.cu
  assert_nothing_logged
}
