load ../helper

# declines COMMAND...: the rule warns, and changes nothing.
declines() {
  assert_equal "$(record_of "$@" | jq -c "[(.changes[] | select(.rule == \"hsa-override\")), .warnings[]?.rule]")" '["hsa-override"]'
}

@test "hsa-override: the arch that the runtime will ask for is added" {
  fixture tiny.hip
  for row in gfx1031,10.3.0,gfx1030 gfx90c,9.0.0,gfx900; do
    IFS=, read -r given version added <<<"$row"
    HSA_OVERRIDE_GFX_VERSION=$version bare hipcc --offload-arch="$given" -c tiny.hip
    assert_archs tiny.o "$given"
    HSA_OVERRIDE_GFX_VERSION=$version shimmed hipcc --offload-arch="$given" -c tiny.hip
    assert_archs tiny.o "$given" "$added"
  done
}

@test "hsa-override: an arch with other instructions gets a warning, and is not added" {
  fixture tiny.hip
  HSA_OVERRIDE_GFX_VERSION=10.3.0 run -0 shimmed hipcc --offload-arch=gfx90a -c tiny.hip
  assert_output --partial 'no GPU of its family'
  assert_archs tiny.o gfx90a
  HSA_OVERRIDE_GFX_VERSION=9.0.0 declines hipcc --offload-arch=gfx906 -c tiny.hip
  HSA_OVERRIDE_GFX_VERSION=9.0.10 declines hipcc --offload-arch=gfx908 -c tiny.hip
}

@test "hsa-override: a link of relocatable code gets it only if the objects have it" {
  fixture tiny.hip
  bare hipcc --offload-arch=gfx1031 -fgpu-rdc -c tiny.hip
  export HSA_OVERRIDE_GFX_VERSION=10.3.0
  declines hipcc --offload-arch=gfx1031 -fgpu-rdc --hip-link tiny.o
  shimmed hipcc --offload-arch=gfx1031 -fgpu-rdc -c tiny.hip
  assert_regex "$(rewritten hipcc --offload-arch=gfx1031 -fgpu-rdc --hip-link tiny.o)" gfx1030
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

@test "hsa-override: before ROCm 6, a build that leaves the arch to the machine gets it for any GPU" {
  fixture tiny.hip
  pretend_gpus 100100
  export HSA_OVERRIDE_GFX_VERSION=10.3.0
  shimmed hipcc -c tiny.hip
  assert_archs tiny.o gfx1010 gfx1030
  assert_equal "$(rewritten hipcc --offload-arch=gfx1010 -c tiny.hip)" '--offload-arch=gfx1010 -c tiny.hip'
}

@test "hsa-override: the added arch gets the options of its relatives, if they agree" {
  export HSA_OVERRIDE_GFX_VERSION=10.3.0
  write k.hip '#if __HIP_DEVICE_COMPILE__ && !FAST' '#error slow' '#endif' '__attribute__((device)) int on_gpu;'
  shimmed hipcc --offload-arch=gfx1031 -Xarch_gfx1031 -DFAST -nogpuinc -c k.hip
  assert_archs k.o gfx1030 gfx1031
  declines hipcc --offload-arch=gfx1031,gfx1032 -Xarch_gfx1031 -DFAST -c k.hip
}
