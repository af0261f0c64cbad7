load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  fixture tiny.hip
}

@test "hipcc-missing-clang: a distribution's hipcc on an install in AMD's layout" {
  export HIP_CLANG_PATH=
  cures_by by_path hipcc-missing-clang 'clang++: not found' hipcc --offload-arch=gfx90a -c tiny.hip
  assert_archs tiny.o gfx90a
}
