load ../helper

@test "arch-tool: amdgpu-arch names the wanted archs where it finds no GPU" {
  use_toolchain opt19
  ! bare /opt/rocm/llvm/bin/amdgpu-arch || skip 'this machine has an AMD GPU'
  HIPSHIM_ARCH=gfx90a:xnack-,gfx1100 run -0 shimmed /opt/rocm/llvm/bin/amdgpu-arch
  assert_output $'gfx90a\ngfx1100'
  assert_fired arch-tool
}

@test "assume-gpu: run and env set the switches that have no value" {
  export HIPSHIM_ARCH=gfx90a,gfx942 DS_ACCELERATOR=cpu
  run -0 hipshim run --assume-gpu -- printenv FORCE_CUDA PYTORCH_ROCM_ARCH DS_ACCELERATOR
  assert_output $'1\ngfx90a;gfx942\ncpu'
  assert_fired assume-gpu
  run -0 hipshim env --assume-gpu
  assert_line "export GPU_ARCHS='gfx90a;gfx942'"
  run -1 hipshim run -- printenv FORCE_CUDA
}

@test "assume-gpu: rocminfo gives the wavefront size, which DeepSpeed compiles in" {
  ! bare rocminfo || skip 'this machine has an AMD GPU'
  export HIPSHIM_ARCH=gfx942
  run -0 hipshim run --assume-gpu -- sh -c rocminfo
  assert_output --regexp $'^  Name: +gfx942\n  Wavefront Size: +64'
  run -1 hipshim run -- sh -c rocminfo
}

# cmake_switches OPTION...: what a project finds in a new build folder.
cmake_switches() {
  rm -rf build
  hipshim run --assume-gpu -- cmake -S . -B build "$@" >configure.log 2>&1 && cat build/switches
}

# shellcheck disable=SC2016 # the dollar signs are for CMake
@test "assume-gpu: CMake's cache gets the switches, unless the user has made that choice" {
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.19)' 'project(p NONE)' \
    'file(WRITE ${CMAKE_BINARY_DIR}/switches "${BNB_ROCM_ARCH}/${Kokkos_ARCH_AMD_GFX942}")'
  export HIPSHIM_ARCH=gfx90a,gfx942
  assert_equal "$(cmake_switches -DKokkos_ARCH_ZEN3=ON -DKokkos_ARCH_AMD_GFX908=OFF)" 'gfx90a;gfx942/ON'
  assert_equal "$(cmake_switches -DBNB_ROCM_ARCH=gfx908 -DKokkos_ARCH_AMD_GFX942=OFF)" gfx908/OFF
  assert_equal "$(cmake_switches -DAMDGPU_TARGETS=gfx908 -DKokkos_ARCH_AMD_GFX942_APU=ON)" /

  write site.ini '[assume-gpu]' 'cmake = BNB_ROCM_ARCH=$a "{archs,}"'
  assert_equal "$(HIPSHIM_CONFIG=site.ini cmake_switches)" '$a "gfx90a,gfx942"/ON'
}
