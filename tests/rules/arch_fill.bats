load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
}

filled() { rewritten hipcc -c tiny.hip | grep -oP -- '--offload-arch=\K\S*' | xargs; }

@test "arch-fill: with no arch hipcc silently builds for an old GPU" {
  for toolchain in debian12 forky opt19; do
    use_toolchain $toolchain
    bare hipcc -c tiny.hip
    assert_has tiny.o 'gfx803|gfx906'
    HIPSHIM_ARCH='GFX90A:XNACK-; gfx1030' shimmed hipcc -c tiny.hip
    assert_archs tiny.o gfx90a:xnack- gfx1030
  done
}

@test "arch-fill: native, gfx000 and an empty arch with no GPU" {
  export HIPSHIM_ARCH=gfx908
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    for placeholder in native gfx000 ''; do
      shimmed hipcc --offload-arch="$placeholder" -c tiny.hip
      assert_archs tiny.o gfx908
    done
  done
  cures arch-fill 'cannot determine' clang++-21 --offload-arch=native -c tiny.hip
  assert_archs tiny.o gfx908
}

@test "arch-fill: takes the first source that has archs" {
  export AMDGPU_TARGETS=gfx900
  assert_equal "$(filled)" gfx900
  export GPU_TARGETS=gfx906
  assert_equal "$(filled)" gfx906
  export GPU_ARCHS=gfx908
  assert_equal "$(filled)" gfx908
  export PYTORCH_ROCM_ARCH=$'gfx1030;gfx1031\r'
  assert_equal "$(filled)" 'gfx1030 gfx1031'
  pretend_gpus 90010 90010 110000
  assert_equal "$(rewritten clang++-15 -c tiny.hip | grep -o 'gfx[0-9a-f]*' | xargs)" 'gfx90a gfx1100'
  assert_equal "$(filled)" ''
  export HCC_AMDGPU_TARGET=gfx1010
  shimmed hipcc -c tiny.hip
  assert_archs tiny.o gfx1010
  assert_equal "$(rewritten clang++-15 -c tiny.hip | grep -o 'gfx[0-9a-f]*')" gfx1010
  export HIPSHIM_ARCH=gfx1011
  shimmed hipcc -c tiny.hip
  assert_archs tiny.o gfx1011
}

@test "arch-fill: native means the GPUs present, where there are any" {
  export HIPSHIM_ARCH=gfx908
  pretend_gpus 100300
  cures arch-fill native hipcc --offload-arch=native -c tiny.hip
  assert_archs tiny.o gfx1030
}

@test "arch-fill: a list that would clash is settled first" {
  HIPSHIM_ARCH=gfx90a:xnack+,gfx90a,gfx908:xnack+,gfx908:xnack- shimmed hipcc -c tiny.hip
  assert_archs tiny.o gfx90a gfx908:xnack+ gfx908:xnack-
}

@test "arch-fill: a generic target" {
  use_toolchain forky
  HIPSHIM_ARCH=GFX10-3-generic shimmed hipcc -c tiny.hip
  assert_archs tiny.o gfx10-3-generic
}

@test "arch-fill: a command with room for one arch gets one" {
  export HIPSHIM_ARCH=gfx90a,gfx1030
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    shimmed hipcc --cuda-device-only -S tiny.hip -o out
    assert_has out 'amdgcn_target.*gfx90a'
    shimmed hipcc --cuda-device-only -E -dM tiny.hip -o out
    assert_has out __gfx90a__
    shimmed hipcc --cuda-device-only -emit-llvm -c tiny.hip -o out
    assert_equal "$(head -c 2 out)" BC
    shimmed hipcc --cuda-device-only -fgpu-rdc -c tiny.hip -o relocatable
    assert_equal "$(head -c 2 relocatable)" BC
  done
}

@test "arch-fill: an arch anywhere in the command wins" {
  export HIPSHIM_ARCH=gfx90a
  write flags --offload-arch=gfx908
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    for naming in 'hipcc --offload-arch=gfx908' 'hipcc --amdgpu-target=gfx908' 'hipcc @flags' \
      'HIPCC_COMPILE_FLAGS_APPEND=--offload-arch=gfx908 hipcc'; do
      shimmed sh -c "$naming -c tiny.hip"
      assert_archs tiny.o gfx908
    done
  done
}

@test "arch-fill: another tool's variable never stops the build" {
  PYTORCH_ROCM_ARCH='gfx9o8;gfx90a;gfx1201' run -0 shimmed hipcc -c tiny.hip
  assert_output --partial "'gfx9o8' in PYTORCH_ROCM_ARCH is not a target id"
  assert_output --partial 'gfx1201 in PYTORCH_ROCM_ARCH is ignored'
  assert_archs tiny.o gfx90a
  assert_equal "$(GPU_TARGETS=gfx-next rewritten hipcc -c tiny.hip)" "-c tiny.hip"
}

# hipcc_finds ID...: the shim adds nothing and says nothing, although another tool's variable names an arch.
hipcc_finds() {
  PYTORCH_ROCM_ARCH=gfx906 run -0 shimmed hipcc -nogpuinc -c tiny.hip
  refute_output
  assert_nothing_logged
  assert_archs tiny.o "$@"
}

@test "arch-fill: hipcc's target list comes before the GPU, and a change of it is noticed" {
  use_toolchain forky
  pretend_gpus 90010
  write targets gfx90a gfx1100
  export ROCM_TARGET_LST=$PWD/targets
  HSA_OVERRIDE_GFX_VERSION=11.0.1 hipcc_finds gfx90a gfx1100
  write targets gfx1030
  assert_regex "$(rewritten clang++-21 -c tiny.hip)" 'tiny.hip --offload-arch=gfx1030$'
  write targets '# none'
  assert_regex "$(rewritten clang++-21 -c tiny.hip)" 'tiny.hip --offload-arch=gfx90a$'
}

@test "arch-fill: since ROCm 6 an override replaces a GPU that the compiler does not know" {
  use_toolchain forky
  pretend_gpus 110509
  export HSA_OVERRIDE_GFX_VERSION=11.0.0
  hipcc_finds gfx1100
  # CuPy starts with this.
  write empty.cpp ''
  assert_equal "$(shimmed hipcc --preprocess -nogpuinc empty.cpp 2>&1)" "$(bare hipcc --preprocess -nogpuinc empty.cpp 2>&1)"
}

@test "arch-fill: with no kernel driver, as under WSL, rocminfo's GPU counts for hipcc and for CMake" {
  use_toolchain forky
  write rocminfo '#!/bin/sh' 'echo "  Name:                    gfx1151"'
  chmod +x rocminfo
  mount_over /usr/bin/rocminfo rocminfo
  hipcc_finds gfx1151
  assert_equal "$(PYTORCH_ROCM_ARCH=gfx906 shimmed rocm_agent_enumerator -t GPU)" gfx1151
  assert_equal "$(HIPSHIM_ARCH=gfx906 shimmed rocm_agent_enumerator -t GPU)" gfx906
}
