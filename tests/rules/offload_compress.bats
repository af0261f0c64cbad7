load ../helper

@test "offload-compress: the bundle is compressed once the rule is enabled" {
  use_toolchain forky
  fixture tiny.hip
  shimmed hipcc --offload-arch={gfx90a,gfx942} -c tiny.hip -o plain.o
  HIPSHIM_ENABLE=offload-compress shimmed hipcc --offload-arch={gfx90a,gfx942} -c tiny.hip
  refute_has plain.o CCOB
  assert_has tiny.o CCOB
  assert [ "$(stat -c %s tiny.o)" -lt "$(stat -c %s plain.o)" ]
}
