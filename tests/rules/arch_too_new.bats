load ../helper

@test "arch-too-new: on request, an arch that the compiler lacks is left out, with a warning" {
  fixture tiny.hip
  HIPSHIM_ENABLE=arch-too-new cures arch-too-new gfx942 hipcc --offload-arch=gfx90a,gfx942 -c tiny.hip
  assert_output --partial 'gfx942 is left out'
  assert_archs tiny.o gfx90a
}

@test "arch-too-new: by default, or with no arch left, the error stays" {
  fixture tiny.hip
  run ! shimmed hipcc --offload-arch=gfx90a,gfx942 -c tiny.hip
  HIPSHIM_ENABLE=arch-too-new run ! shimmed hipcc --offload-arch=gfx942 -c tiny.hip
  assert_nothing_logged
}
