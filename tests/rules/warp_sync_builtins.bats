load ../helper

@test "warp-sync-builtins: __shfl_sync is declared once the rule is enabled" {
  use_toolchain opt19
  write t.hip '#include <hip/hip_runtime.h>' '__global__ void share(int *p) { *p = __shfl_sync(~0ULL, *p, 0); }'
  HIPSHIM_ENABLE=warp-sync-builtins cures warp-sync-builtins "undeclared identifier '__shfl_sync'" \
    hipcc --offload-arch=gfx90a --cuda-device-only -S t.hip -o t.s
  assert_has t.s 'ds_bpermute|v_readlane|v_readfirstlane'
}
