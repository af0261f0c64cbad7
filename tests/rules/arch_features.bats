load ../helper

@test "arch-features: a mode that the processor lacks goes, and the others stay" {
  fixture tiny.hip
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    cures arch-features 'invalid target ID' hipcc --offload-arch=gfx1030:xnack-,gfx900:sramecc+:xnack- -c tiny.hip
    assert_archs tiny.o gfx1030 gfx900:xnack-
  done
}
