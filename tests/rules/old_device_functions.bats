load ../helper

@test "half-reciprocal, wall-clock: HIP 5.2's hrcp and wall_clock64 become their instructions" {
  write t.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' \
    '__global__ void k(__half *h, long long *t) { *h = hrcp(*h); *t = wall_clock64(); }'
  cures half-reciprocal __llvm_amdgcn_rcp_f16 hipcc --offload-arch=gfx90a -save-temps -c t.hip
  assert_fired wall-clock
  assert_has t-hip-amdgcn-amd-amdhsa-gfx90a.s v_rcp_f16
  assert_has t-hip-amdgcn-amd-amdhsa-gfx90a.s s_memrealtime
}

@test "half-reciprocal: h2rcp keeps its two halves apart" {
  write t.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' \
    '__global__ void k(__half2 *h) { *h = h2rcp(__floats2half2_rn(2, 4)); }'
  cures half-reciprocal __llvm_amdgcn_rcp_f16 hipcc --offload-arch=gfx90a --genco --no-gpu-bundle-output t.hip -o t.co
  llvm-objdump-22 -d t.co >t.s
  assert_has t.s 0x34003800 # 0.25 and 0.5
}

@test "size-optimized-copy: an assert builds at -Os, in a compile and in a link" {
  write t.hip '#include <hip/hip_runtime.h>' '#include <cassert>' '__global__ void k(int *p) { assert(*p); }'
  cures size-optimized-copy 'cannot lower memory' hipcc --offload-arch=gfx90a -Os -fno-crash-diagnostics --cuda-device-only -S t.hip -o t.s
  assert_has t.s s_trap
  shimmed hipcc --offload-arch=gfx90a -Os -fPIC -fgpu-rdc -c t.hip
  shimmed hipcc --offload-arch=gfx90a -Os -fPIC -fgpu-rdc --hip-link -shared t.o -o t.so
  assert_archs t.so gfx90a
}
