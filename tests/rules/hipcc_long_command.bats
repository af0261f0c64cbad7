load ../helper

@test "hipcc-long-command: more than a shell takes in one argument" {
  write last.hip '__attribute__((device)) int last = A_MACRO_WITH_A_LONG_NAME_6000;'
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    cures hipcc-long-command '' hipcc --offload-arch=gfx90a -DA_MACRO_WITH_A_LONG_NAME_{1..6000}=1 -c last.hip
    assert_archs last.o gfx90a
  done
}

@test "hipcc-long-command: one that fits is left alone" {
  leaves_alone any hipcc --offload-arch=gfx90a -DA_MACRO_WITH_A_LONG_NAME_{1..1000}=1 -c last.hip
}
