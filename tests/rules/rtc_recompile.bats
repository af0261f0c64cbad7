load ../helper

# Each compile must see only its own options.
compiles_again() {
  write k.hip 'template <class T> __global__ void k(T *p) { *p = VALUE; }'
  local first=(k.hip 'name=k<int>' --offload-arch=gfx908 -DVALUE=41 compile)
  local second=(--offload-arch=gfx90a -DVALUE=42 -Werror compile)
  run -1 drive_bare "${first[@]}" "${second[@]}"
  run -0 drive "${first[@]}" "${second[@]}" save=second.co
  assert_fired rtc-recompile
  assert_archs second.co gfx90a
  assert_regex "$(kernels_of second.co)" 'v_mov_b32_e32 v[0-9], 42'

  run -1 drive k.hip 'name=k<int>' --offload-arch=gfx908 compile 'name=k<int>' 'name=k<char>' "${second[@]}"
  assert_equal "$(grep -c "undeclared identifier 'VALUE'" <<<"$output")" 1
  assert_line 'k<int> is _Z1kIiEvPT_'
  assert_line 'k<char> is _Z1kIcEvPT_'
}

@test "rtc-recompile: 5.2.3 compiles a program twice, and again after a failure" {
  use_hiprtc 5.2
  compiles_again
}

@test "rtc-recompile: 6.3.3 compiles a program twice, and again after a failure" {
  use_hiprtc 6.3
  compiles_again
}

@test "rtc-recompile: 6.4.3 compiles a program twice, and again after a failure" {
  use_hiprtc 6.4
  compiles_again
}

@test "rtc-recompile: a second program is not a second compile" {
  use_hiprtc 5.2
  drive names.hip --offload-arch=gfx908 compile names.hip --offload-arch=gfx908 compile
  assert_nothing_logged
}
