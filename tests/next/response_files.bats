load ../helper

@test "from release 23 clang keeps an empty word of a response file, also when a rule changes that" {
  use_toolchain therock
  write k.c KEPT
  write flags '-I "" -DKEPT=1 -fipa-pta'
  assert_equal "$(shimmed hipcc @flags -E -P k.c | xargs)" 1
  assert_fired gcc-only-flags
  assert_equal "$(shimmed amdclang -x hip -nogpuinc --cuda-host-only @flags -E -P k.c | xargs)" 1
}
