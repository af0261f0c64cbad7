load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  TO_HOST_ASSEMBLY=(hipcc --offload-arch=gfx90a --cuda-host-only -I/opt/rocm/include -S)
}

@test "kernel-pointer: each call passes the same kernel as with a cast, which needs no cure" {
  write k.hip '#include <hip/hip_runtime_api.h>' 'template <int N> __global__ void k(int *p) { *p = N; }' \
    'bool use(hipFuncAttributes *a, void **args) { return' \
    'hipFuncSetAttribute(CAST k<3>, hipFuncAttributeMaxDynamicSharedMemorySize, 4096) || hipFuncGetAttributes(a, CAST k<3>)' \
    '|| hipFuncSetCacheConfig(CAST k<3>, hipFuncCachePreferL1)' \
    '|| hipFuncSetSharedMemConfig(CAST k<3>, hipSharedMemBankSizeFourByte) || hipLaunchKernel(CAST k<3>, 1, 64, args, 0, 0); }'
  cures kernel-pointer "call to 'hipFuncSetAttribute'" "${TO_HOST_ASSEMBLY[@]}" -DCAST= k.hip -o cured.s
  echo '#define CAST (const void *)' >cast.h
  builds_untouched "${TO_HOST_ASSEMBLY[@]}" -include cast.h k.hip -o cast.s
  assert_equal "$(kernel_code cured.s '_Z3use.*' | grep -oE '_Z1k\w*|hip\w*')" \
    "$(kernel_code cast.s '_Z3use.*' | grep -oE '_Z1k\w*|hip\w*')"
  assert_has cured.s 'hipFuncSetSharedMemConfig'
}
