load ../helper

setup() {
  start_in_sandbox
  use_toolchain forky
  write k.hip '#include <hip/hip_runtime_api.h>' '__global__ void k(int *p) { *p = 1; }'
}

@test "generic-arch-version: a pinned version 5 becomes 6" {
  cures generic-arch-version 'code object version 6' hipcc --offload-arch=gfx11-generic -mcode-object-version=5 \
    --cuda-device-only -S k.hip -o k.s
  assert_has k.s 'amdhsa_code_object_version 6'
  assert_has k.s 'amdhsa--gfx11-generic'
}

@test "generic-arch-version: so does a compiler's default of 5" {
  use_toolchain opt19
  cures generic-arch-version 'code object version 6' hipcc --offload-arch=gfx11-generic -nogpulib \
    --cuda-device-only -S k.hip -o k.s
  assert_has k.s 'amdhsa_code_object_version 6'
}

@test "generic-arch-version: not for a real GPU, version 6, or a command that makes no code" {
  leaves_alone any hipcc --offload-arch=gfx1100 -mcode-object-version=5 -c k.hip
  leaves_alone any hipcc --offload-arch=gfx11-generic -c k.hip
  leaves_alone any hipcc --offload-arch=gfx11-generic -mcode-object-version=5 -E k.hip
}
