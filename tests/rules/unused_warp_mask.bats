load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  write k.hip '#include <hip/hip_runtime.h>' \
    '__device__ float unused(float v) { return __shfl_down_sync(MASK, v, 1) + __ballot_sync(MASK, v > 0); }' \
    '__global__ void k(float *p) { p[threadIdx.x] = USED(p[threadIdx.x]); }'
}

@test "unused-warp-mask: where HIP lacks the functions, code that nothing calls compiles" {
  cures unused-warp-mask "identifier '__shfl_down_sync'" "${TO_ASSEMBLY[@]}" -DMASK=0xffffffff -DUSED=sqrtf k.hip
  assert_has out.s v_sqrt_f32
  refute_has out.s '_sync|bpermute'
}

@test "unused-warp-mask: where HIP asserts on the mask, it compiles as relocatable code too" {
  sed -i 's/__device__ float/__device__ inline float/' k.hip
  cures unused-warp-mask 'must be a 64-bit integer' "${TO_ASSEMBLY[@]}" -fgpu-rdc -DHIP_ENABLE_WARP_SYNC_BUILTINS \
    -DMASK=-1 -DUSED=sqrtf k.hip
  assert_has out.s 'llvm.sqrt.f32'
}

@test "unused-warp-mask: a call that a kernel reaches stays an error, with or without code generation" {
  still_fails 'must be a 64-bit integer' "${TO_ASSEMBLY[@]}" -DMASK=0xffffffff -DUSED=unused k.hip
  sed -i 's/__device__ float/__device__ inline float/' k.hip
  still_fails must_be_a_64_bit_integer "${TO_ASSEMBLY[@]}" -fsyntax-only -DHIP_ENABLE_WARP_SYNC_BUILTINS \
    -DMASK=0xffffffff -DUSED=unused k.hip
}

@test "unused-warp-mask: a 64-bit mask keeps its own error, and needs no cure once HIP declares the functions" {
  still_fails "use of undeclared identifier '__shfl_down_sync'" "${TO_ASSEMBLY[@]}" -DMASK=~0ull -DUSED=unused k.hip
  builds_untouched "${TO_ASSEMBLY[@]}" -DHIP_ENABLE_WARP_SYNC_BUILTINS -DMASK=~0ull -DUSED=unused k.hip
}
