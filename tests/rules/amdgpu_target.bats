load ../helper

@test "amdgpu-target: clang, and hipcc where it does not look, get --offload-arch" {
  fixture tiny.hip
  use_toolchain forky
  cures amdgpu-target --amdgpu-target clang++-21 --amdgpu-target=gfx90a,gfx1030 -c tiny.hip
  assert_archs tiny.o gfx90a gfx1030
  HIPCC_COMPILE_FLAGS_APPEND=--amdgpu-target=gfx908 cures amdgpu-target --amdgpu-target hipcc -c tiny.hip
  assert_archs tiny.o gfx908
}
