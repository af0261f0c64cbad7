# The toolchains are what the other suites take them for.
load ../helper

@test "sid: hipcc 7.2 or later, with clang 23 and 24 beside its own" {
  use_toolchain sid
  assert_regex "$(bare hipconfig --version)" '^(7\.([2-9]|[1-9][0-9])|[89]\.|[1-9][0-9]\.)'
  assert_regex "$(bare clang-23 -dumpversion) $(bare clang-24 -dumpversion)" '^23\.\S+ 24\.'
}

@test "therock: hipcc and amdclang++ build with the tree's own clang, HIP and config file" {
  use_toolchain therock
  fixture kernel.hip
  for compiler in hipcc amdclang++; do
    run -0 bare "$compiler" -### --offload-arch=gfx90a -c kernel.hip
    assert_line --regexp '^Configuration file: /opt/rocm/lib/llvm/bin/clang\+\+.cfg'
    assert_line --regexp '"/opt/rocm/lib/llvm/bin/clang-23" "-cc1".*"/opt/rocm/[^"]*amdgcn/bitcode/ocml.bc"'
  done
  bare hipcc --offload-arch=gfx90a -c kernel.hip
  assert_archs kernel.o gfx90a
}

@test "therock24: amdclang++ builds, and there is no hipcc" {
  use_toolchain therock24
  fixture kernel.hip
  run ! bare env hipcc --version
  bare amdclang++ --offload-arch=gfx90a -c kernel.hip
  assert_archs kernel.o gfx90a
}

@test "pip: the first call of a tool unpacks the devel package" {
  use_toolchain pip
  refute [ -e "$OPT"/venv/lib/python3.*/site-packages/_rocm_sdk_devel ]
  assert_regex "$(bare hipconfig --rocmpath)" '^/opt/venv/lib/python3.*/site-packages/_rocm_sdk_devel$'
  assert [ -d "$OPT"/venv/lib/python3.*/site-packages/_rocm_sdk_devel/include/rocprim ]
}
