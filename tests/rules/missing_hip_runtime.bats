load ../helper

@test "missing-hip-runtime: Debian's clang 15 called directly builds a program" {
  fixture tiny.hip main.cpp
  write math.hip '__device__ float sine(float x) { return sinf(x); }'
  cures_by launched missing-hip-runtime 'cannot find HIP runtime' \
    clang++-15 -Werror --offload-arch=gfx90a --hip-link math.hip tiny.hip main.cpp -o app
  assert_archs app gfx90a
  bare ./app
  settles clang++-15 --offload-arch=gfx90a -c tiny.hip
}

@test "missing-hip-runtime: HIP in a folder of its own below the root" {
  use_bed opt19
  fixture kernel.hip
  mkdir -p rocm/hip
  ln -s /opt/rocm/amdgcn rocm
  ln -s /opt/rocm/{include,share} rocm/hip
  ROCM_PATH=$PWD/rocm cures_by launched missing-hip-runtime "file not found" \
    clang++-19 --offload-arch=gfx90a -c kernel.hip
  assert_archs kernel.o gfx90a
}

@test "missing-hip-runtime: not where clang finds it, the user has chosen, or it is not wanted" {
  fixture tiny.hip main.cpp
  leaves_alone missing-hip-runtime clang++-19 -c tiny.hip
  leaves_alone any clang++-15 -c main.cpp
  for flag in -nogpuinc --hip-path=/gone --rocm-path=/gone; do
    leaves_alone missing-hip-runtime clang++-15 $flag -c tiny.hip
  done
}
