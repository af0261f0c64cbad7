load ../helper

@test "hsa-override: the arch that the runtime will ask for is added" {
  fixture tiny.hip
  for row in 10.3.0=gfx1030 9.0.10=gfx90a; do
    export HSA_OVERRIDE_GFX_VERSION=${row%=*}
    bare hipcc --offload-arch=gfx1031 -c tiny.hip
    assert_archs tiny.o gfx1031
    shimmed hipcc --offload-arch=gfx1031 -c tiny.hip
    assert_archs tiny.o gfx1031 "${row#*=}"
  done
}

@test "hsa-override: not where it is built already, is nonsense or cannot be built" {
  fixture tiny.hip
  HSA_OVERRIDE_GFX_VERSION=9.0.10 leaves_alone any hipcc --offload-arch=gfx90a:xnack- -c tiny.hip
  HSA_OVERRIDE_GFX_VERSION=yes leaves_alone any hipcc --offload-arch=gfx90a -c tiny.hip
  HSA_OVERRIDE_GFX_VERSION=12.0.0 run shimmed hipcc --offload-arch=gfx90a -c tiny.hip
  assert_success
  assert_output --partial 'gfx1200, which this toolchain cannot build'
  assert_archs tiny.o gfx90a
}
