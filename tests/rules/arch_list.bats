load ../helper

@test "arch-list: lists as CMake and people write them" {
  fixture tiny.hip
  for toolchain in debian12 opt19; do
    use_toolchain $toolchain
    for list in 'gfx90a;gfx1030' 'gfx90a gfx1030' 'GFX90A, gfx1030' $'gfx90a,gfx1030\r'; do
      run ! bare hipcc "--offload-arch=$list" -c tiny.hip
      shimmed hipcc "--offload-arch=$list" -c tiny.hip
      assert_archs tiny.o gfx90a gfx1030
    done
  done
}

@test "arch-list: in HCC_AMDGPU_TARGET, and unquoted" {
  fixture tiny.hip
  HCC_AMDGPU_TARGET='gfx90a;gfx1030' run ! bare hipcc -c tiny.hip
  HCC_AMDGPU_TARGET='gfx90a;gfx1030' shimmed hipcc -c tiny.hip
  assert_archs tiny.o gfx90a gfx1030
  cures arch-list gfx908 hipcc --offload-arch=gfx90a gfx908 gfx906 -c tiny.hip
  assert_archs tiny.o gfx90a gfx908 gfx906
}

@test "arch-list: clang 21 silently builds only the first of a list" {
  fixture tiny.hip
  use_toolchain forky
  write flags --offload-arch=gfx90a,gfx1030
  for naming in 'clang++-21 --offload-arch=gfx90a,gfx1030' 'hipcc @flags'; do
    bare sh -c "$naming -c tiny.hip"
    ! grep -q gfx1030 tiny.o || skip "forky's clang no longer cuts lists"
    shimmed sh -c "$naming -c tiny.hip"
    assert_archs tiny.o gfx90a gfx1030
  done
}
