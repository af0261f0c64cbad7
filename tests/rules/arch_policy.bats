load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
  export HIPSHIM_ARCH=gfx90a,gfx1030
}

@test "arch-policy: add keeps the build's archs, and replace does not" {
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    bare hipcc --offload-arch=gfx906,gfx90a -c tiny.hip
    assert_archs tiny.o gfx906 gfx90a
    HIPSHIM_ARCH_POLICY=add shimmed hipcc --offload-arch=gfx906,gfx90a -c tiny.hip
    assert_archs tiny.o gfx906 gfx90a gfx1030
    HIPSHIM_ARCH_POLICY=replace shimmed hipcc --offload-arch=gfx906,gfx90a -c tiny.hip
    assert_archs tiny.o gfx90a gfx1030
  done
}

@test "arch-policy: replace reaches archs wherever they hide" {
  export HIPSHIM_ARCH_POLICY=replace
  write flags --offload-arch=gfx908
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    for naming in 'hipcc --amdgpu-target=gfx908' 'hipcc @flags' 'HCC_AMDGPU_TARGET=gfx908 hipcc' \
      'HIPCC_COMPILE_FLAGS_APPEND="-DX=1 --offload-arch=gfx908" hipcc'; do
      shimmed sh -c "$naming -c tiny.hip"
      assert_archs tiny.o gfx90a gfx1030
    done
  done
}

@test "arch-policy: add keeps the archs of HCC_AMDGPU_TARGET" {
  HIPSHIM_ARCH_POLICY=add HCC_AMDGPU_TARGET=gfx908 shimmed hipcc -c tiny.hip
  assert_archs tiny.o gfx908 gfx90a gfx1030
}

@test "arch-policy: add makes no clash" {
  HIPSHIM_ARCH_POLICY=add shimmed hipcc --offload-arch=gfx90a:xnack+ -c tiny.hip
  assert_archs tiny.o gfx90a:xnack+ gfx1030
}

@test "arch-policy: a command with room for one arch keeps one" {
  HIPSHIM_ARCH_POLICY=add shimmed hipcc --offload-arch=gfx908 --cuda-device-only -S tiny.hip -o out
  assert_has out 'amdgcn_target.*gfx908'
  HIPSHIM_ARCH_POLICY=replace shimmed hipcc --offload-arch=gfx908 --cuda-device-only -S tiny.hip -o out
  assert_has out 'amdgcn_target.*gfx90a'
}

@test "arch-policy: it warns of another wavefront size, and only of that" {
  write k.hip ''
  warnings() { record_of hipcc -nogpuinc "$@" k.hip | jq -r '.warnings[]?.text'; }
  export HIPSHIM_ARCH=gfx90a,gfx1030 HIPSHIM_ARCH_POLICY=add
  assert_regex "$(warnings --offload-arch=gfx908 -c)" 'gfx1030 with 32 lanes'
  assert_equal "$(warnings --offload-arch=gfx908,gfx1031 -c)" ''
  assert_equal "$(warnings --offload-arch=gfx908 -mwavefrontsize64 -c)" ''
  assert_equal "$(warnings --offload-arch=gfx908 -E)" ''
  run -0 hipshim diagnose - <<<'HIP error: invalid device function'
  assert_output --partial wavefront
}

@test "arch-policy: a new arch gets the options of its relative, and a warning if it has none" {
  write k.hip '#if __HIP_DEVICE_COMPILE__ && !FAST' '#error slow' '#endif' '__attribute__((device)) int on_gpu;'
  export HIPSHIM_ARCH=gfx1030 HIPSHIM_ARCH_POLICY=replace
  run -0 shimmed hipcc --offload-arch=gfx1031 -Xarch_gfx1031 -DFAST -nogpuinc -c k.hip
  refute_output --partial Xarch
  assert_archs k.o gfx1030
  run ! shimmed hipcc --offload-arch=gfx1010 -Xarch_gfx1010 -DFAST -nogpuinc -c k.hip
  assert_output --partial 'gfx1030 gets none of the -Xarch_ options'
}
