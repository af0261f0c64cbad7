load ../helper

@test "arch-features: a mode that the processor lacks goes, and the others stay" {
  fixture tiny.hip
  for bed in debian12 forky; do
    use_bed $bed
    cures arch-features 'invalid target ID' hipcc --offload-arch=gfx1030:xnack-,gfx900:sramecc+:xnack- -c tiny.hip
    assert_archs tiny.o gfx1030 gfx900:xnack-
  done
}

@test "arch-features: modes that the processor has are left alone" {
  leaves_alone any hipcc --offload-arch=gfx90a:sramecc+:xnack- -c tiny.hip
}
