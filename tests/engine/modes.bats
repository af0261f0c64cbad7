load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
  export HIPSHIM_ARCH=gfx90a
}

@test "audit logs once and changes nothing" {
  HIPSHIM_MODE=audit shimmed hipcc -c tiny.hip
  assert_archs tiny.o gfx803
  assert_equal "$(jq -r '.mode + " " + .argv_out[-1]' "$HIPSHIM_LOG")" 'audit --offload-arch=gfx90a'
}

@test "strict fails where a rule would fire, and only there" {
  HIPSHIM_MODE=strict run -3 shimmed hipcc -c tiny.hip
  assert_output --partial '[arch-fill]'
  assert [ ! -e tiny.o ]
  HIPSHIM_MODE=strict shimmed hipcc --offload-arch=gfx908 -c tiny.hip
  assert_archs tiny.o gfx908
}

@test "off, or a disabled rule, changes and logs nothing" {
  HIPSHIM_MODE=off shimmed hipcc -c tiny.hip
  assert_archs tiny.o gfx803
  HIPSHIM_DISABLE=arch-fill shimmed hipcc -c tiny.hip
  assert_archs tiny.o gfx803
  assert_nothing_logged
}

@test "a mistake in the settings stops a compile with exit 2" {
  HIPSHIM_MODE=audti run -2 "$TEST_PREFIX/lib/hipshim/rocm/bin/hipcc" -c tiny.hip
  assert_output --regexp "HIPSHIM_MODE.*did you mean 'audit'"
}

@test "off, however it is typed, gets past a broken config" {
  write broken.ini 'no such = line'
  HIPSHIM_CONFIG=broken.ini HIPSHIM_MODE=$'OFF\r' hipshim exec hipcc -c tiny.hip
  assert_archs tiny.o gfx803
}

@test "explain shows before, after, rule and reason, and neither builds nor logs" {
  run -0 hipshim explain -- hipcc -c tiny.hip
  assert_line '  before: hipcc -c tiny.hip'
  assert_line '  after:  hipcc -c tiny.hip --offload-arch=gfx90a'
  assert_line --index 1 --regexp 'arch-fill: .*HIPSHIM_ARCH'
  assert [ ! -e tiny.o ]
  assert_nothing_logged
}

@test "explain --json prints the record that the log gets" {
  hipshim exec hipcc -c tiny.hip
  assert_equal "$(record_of hipcc -c tiny.hip | jq -c 'del(.time, .pid)')" "$(jq -c 'del(.time, .pid)' "$HIPSHIM_LOG")"
}
