load ../helper

LOST='cannot find ROCm device library'

# A ROCm with the opt19 toolchain's headers, and its device libraries in the folder given.
rocm_with_libs_in() {
  use_toolchain opt19
  mkdir -p "rocm/$1"
  cp "$TOOLCHAINS"/opt19/rocm/amdgcn/bitcode/*.bc "rocm/$1"
  ln -s /opt/rocm/{bin,include,share} rocm
  export ROCM_PATH=$PWD/rocm
}

setup() {
  start_in_sandbox
  write sine.hip '__attribute__((device)) float sine(float x) { return __ocml_sin_f32(x); }' \
    '__attribute__((device)) float result;'
}

@test "moved-device-libs: the layout of AMD's wheels, by hipshim run and by PATH" {
  rocm_with_libs_in lib/llvm/amdgcn/bitcode
  for runner in shimmed by_path; do
    cures_by $runner moved-device-libs "$LOST" \
      hipcc --offload-arch=gfx90a -fgpu-rdc --cuda-device-only -S -o sine.ll sine.hip
    assert_has sine.ll '^define.*sine'
    refute_has sine.ll '^declare.*__ocml_sin'
  done
  settles hipcc --offload-arch=gfx90a -c sine.hip
}

@test "moved-device-libs: the layouts of conda, Fedora and ROCm 6.2" {
  for layout in lib/amdgcn/bitcode lib64/rocm/llvm/lib/clang/18/amdgcn/bitcode \
    lib/llvm/lib/clang/19/lib/amdgcn/bitcode; do
    rm -rf rocm
    rocm_with_libs_in $layout
    assert_equal "$(rewritten hipcc -c sine.hip)" "-c sine.hip --rocm-device-lib-path=$PWD/rocm/$layout"
  done
}

@test "moved-device-libs: Debian's own, which ROCM_PATH=/usr hides from its clang" {
  use_toolchain forky
  ROCM_PATH=/usr cures_by by_path moved-device-libs "$LOST" hipcc --offload-arch=gfx90a -c sine.hip
  assert_archs sine.o gfx90a
}

@test "moved-device-libs: clang called directly on Debian 12" {
  for version in 19 22; do
    cures_by launched moved-device-libs "$LOST" "clang++-$version" --offload-arch=gfx90a -c sine.hip
    assert_archs sine.o gfx90a
  done
}

@test "moved-device-libs: never bitcode of a newer LLVM, or of another install" {
  rocm_with_libs_in lib/amdgcn/bitcode
  device_libs_without rocm/lib/llvm/amdgcn/bitcode
  assert_equal "$(rewritten hipcc -c sine.hip)" "-c sine.hip --rocm-device-lib-path=$PWD/rocm/lib/amdgcn/bitcode"
  rm -r rocm/lib/amdgcn
  leaves_alone any hipcc --offload-arch=gfx90a -c sine.hip
}

@test "moved-device-libs: it stops once the install is fixed" {
  rocm_with_libs_in lib/amdgcn/bitcode
  settles hipcc -c sine.hip
  ln -s lib/amdgcn rocm
  leaves_alone any hipcc --offload-arch=gfx90a -c sine.hip
}
