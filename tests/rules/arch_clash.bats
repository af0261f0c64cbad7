load ../helper

@test "arch-clash: the id that runs in either mode stays" {
  fixture tiny.hip
  use_toolchain opt19
  cures arch-clash 'invalid offload arch combinations' hipcc --offload-arch=gfx90a:xnack+,gfx90a,gfx908:xnack- -c tiny.hip
  assert_archs tiny.o gfx90a gfx908:xnack-
  use_toolchain forky
  cures arch-clash 'invalid offload arch combinations' \
    hipcc --offload-arch=gfx90a:sramecc+ --offload-arch=gfx90a:sramecc-:xnack+ -c tiny.hip
  assert_archs tiny.o gfx90a:sramecc+ gfx90a:sramecc-
}

@test "arch-clash: both modes of a feature, and a pair that clang lets pass, are left alone" {
  fixture tiny.hip
  shimmed hipcc --offload-arch=gfx90a:sramecc+:xnack- --offload-arch=gfx90a:xnack+ -c tiny.hip
  assert_archs tiny.o gfx90a:sramecc+:xnack- gfx90a:xnack+
  leaves_alone any hipcc --offload-arch=gfx90a:xnack+ --offload-arch=gfx90a:xnack- -c tiny.hip
}
