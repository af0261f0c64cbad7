load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  fixture tiny.hip
  COMPILE=(hipcc --offload-arch=gfx90a -nogpuinc -Werror)
}

@test "hipcc-unused-link-flag: assembly and dependency lists are written under -Werror" {
  cures hipcc-unused-link-flag "'--hip-link'" "${COMPILE[@]}" --cuda-device-only -S tiny.hip -o tiny.s
  assert_has tiny.s 'amdhsa--gfx90a'
  cures hipcc-unused-link-flag "'--hip-link'" "${COMPILE[@]}" -MM -MF tiny.d tiny.hip
  assert_has tiny.d 'tiny.hip'
}

@test "hipcc-unused-link-flag: not where the warning is off, or where the user's own flag is unused" {
  builds_untouched "${COMPILE[@]}" -Qunused-arguments -fsyntax-only tiny.hip
  still_fails "'-L.'" "${COMPILE[@]}" -L. -fsyntax-only tiny.hip
  assert_nothing_logged
}
