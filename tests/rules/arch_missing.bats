load ../helper

@test "arch-missing: one fixed line on stderr, and no guess" {
  fixture tiny.hip
  cp tiny.hip other.hip
  use_toolchain opt19
  run --separate-stderr bare hipcc -c tiny.hip -o bare.o
  assert_equal "$stderr" ''
  run --separate-stderr shimmed hipcc -c tiny.hip
  assert_success
  refute_output
  assert_regex "$stderr" '^hipshim: warning: no GPU arch[^'$'\n'']*HIPSHIM_ARCH$'
  assert_archs tiny.o gfx906
  assert_equal "$(shimmed hipcc -c other.hip 2>&1)" "$stderr"
}

@test "arch-missing: silent with an arch, or where no device code is built" {
  fixture tiny.hip
  use_toolchain opt19
  for options in '--offload-arch=gfx90a -c' '--cuda-host-only -c' -E -fsyntax-only; do
    # shellcheck disable=SC2086 # several words
    run shimmed hipcc $options tiny.hip
    assert_success
    refute_output --partial hipshim
  done
}
