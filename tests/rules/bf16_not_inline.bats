load ../helper

# No registry has HIP 5.7 or 6.0. This header has their fault.
setup() {
  start_in_sandbox
  use_toolchain opt19
  pose_as_hip 6 0
  write hip/amd_detail/amd_hip_bf16.h '#pragma once' '#define __HOST_DEVICE__ __host__ __device__' \
    'struct __hip_bfloat16 { unsigned short data; };' \
    '__HOST_DEVICE__ __hip_bfloat16 __float2bfloat16(float f) { return {(unsigned short)f}; }' \
    '__HOST_DEVICE__ inline float __bfloat162float(__hip_bfloat16 h) { return h.data; }' \
    '__device__ __hip_bfloat16 __hneg(__hip_bfloat16 h) { return h; }'
  for name in a b; do
    write $name.hip '#include <hip/hip_runtime_api.h>' '#include <hip/hip_bf16.h>' \
      "int $name(float f) { return __float2bfloat16(f).data; }" '#ifdef CLASH' 'int twice;' '#endif'
  done
  COMPILE_BOTH='hipcc --offload-arch=gfx1030 -fPIC -c a.hip b.hip'
}

@test "bf16-not-inline: two objects link, and a real duplicate is still an error" {
  cures bf16-not-inline 'multiple definition of `__float2bfloat16' sh -c "$COMPILE_BOTH && g++ -shared a.o b.o -o ab.so"
  assert_regex "$(nm -D ab.so)" 'T _Z1af.*T _Z1bf'
  still_fails 'multiple definition of `twice' sh -c "$COMPILE_BOTH --cuda-host-only -DCLASH && g++ -shared a.o b.o"
}

@test "bf16-not-inline: device functions too, where device code is linked" {
  copy=$(record_of hipcc --offload-arch=gfx1030 -fgpu-rdc -c a.hip | jq -r '.changes[].new' | sed -n 's/.*bf16.h;//p' | head -n 1)
  assert_has "$copy" '^__device__ inline __hip_bfloat16 __hneg'
  refute_has "$copy" 'inline inline'
}

@test "bf16-not-inline: not for a source without the header, or a header without the fault" {
  write plain.hip '#include <hip/hip_runtime.h>'
  leaves_alone bf16-not-inline hipcc --offload-arch=gfx1030 -c plain.hip
  sed -i '/__float2bfloat16/s/^__HOST_DEVICE__/& static/' hip/amd_detail/amd_hip_bf16.h
  leaves_alone bf16-not-inline hipcc --offload-arch=gfx1030 -c a.hip
}
