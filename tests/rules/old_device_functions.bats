load ../helper

@test "half-reciprocal, wall-clock: HIP 5.2's hrcp and wall_clock64 become their instructions" {
  write t.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' \
    '__global__ void k(__half *h, long long *t) { *h = hrcp(*h); *t = wall_clock64(); }'
  cures half-reciprocal __llvm_amdgcn_rcp_f16 hipcc --offload-arch=gfx90a -save-temps -c t.hip
  assert_fired wall-clock
  assert_has t-hip-amdgcn-amd-amdhsa-gfx90a.s v_rcp_f16
  assert_has t-hip-amdgcn-amd-amdhsa-gfx90a.s s_memrealtime
}
