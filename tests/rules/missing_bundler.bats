load ../helper

@test "missing-bundler: Bazel's flag with a clang that is a link" {
  fixture tiny.hip
  for compiler in hipcc clang++-19; do
    cures missing-bundler 'amdgcn-link command failed' \
      $compiler --offload-arch=gfx90a -nogpulib -nogpuinc -no-canonical-prefixes -c tiny.hip
    assert_archs tiny.o gfx90a
  done
}

@test "missing-bundler: not where clang finds it" {
  leaves_alone any hipcc --offload-arch=gfx90a -c tiny.hip
  leaves_alone any hipcc --offload-arch=gfx90a -no-canonical-prefixes -B/usr/lib/llvm-15/bin -c tiny.hip
  use_toolchain forky
  leaves_alone any hipcc --offload-arch=gfx90a -no-canonical-prefixes -c tiny.hip
}
