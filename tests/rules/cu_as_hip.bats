load ../helper

BARE=(-nogpuinc -nogpulib -c k.cu)

setup() {
  start_in_sandbox
  fixture tiny.hip
  mv tiny.hip k.cu
}

@test "cu-as-hip: a .cu file for a gfx arch gets device code for it" {
  for compiler in clang++-15 clang++-22; do
    cures cu-as-hip 'gfx90a' $compiler --offload-arch=gfx90a "${BARE[@]}"
    assert_archs k.o gfx90a
  done
}

@test "cu-as-hip: not for a command that says -x hip itself, nor for CUDA's archs" {
  builds_untouched clang++-22 -x hip --offload-arch=gfx90a "${BARE[@]}"
  builds_untouched clang++-22 --offload-arch=sm_80 --cuda-feature=+ptx70 --cuda-device-only -S "${BARE[@]}"
  assert_has k-cuda-nvptx64-nvidia-cuda-sm_80.s '.target sm_80'
}
