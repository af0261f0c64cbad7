load ../helper

setup() {
  start_in_sandbox
  use_bed opt19
}

@test "cuda-intrinsics: __trap traps, cache hints are plain accesses, and __ldcg bypasses the cache" {
  write k.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' 'struct alignas(2) tiny { short bits; };' \
    'extern "C" {' \
    '__global__ void guard(const __grid_constant__ int n) { if (n < 0) __trap(); __syncwarp(); }' \
    '__global__ void hinted(tiny *p) { __stcs(p, __ldg(p + threadIdx.x)); }' \
    '__global__ void fresh(float4 *p) { __stcg(p, __ldcg(p + threadIdx.x)); }' '}'
  cures cuda-intrinsics "undeclared identifier '__trap'" "${TO_ASSEMBLY[@]}" k.hip
  assert_regex "$(kernel_code out.s guard)" 's_trap 2'
  assert_regex "$(kernel_code out.s hinted)" 'global_load_ushort'
  refute_regex "$(kernel_code out.s hinted)" glc
  assert_regex "$(kernel_code out.s fresh | grep _load_dwordx4)" glc
}

# The optimizer works these out, and leaves a trap for any that is wrong. hipcc 5 compiles them as C++11.
@test "cuda-intrinsics: the byte functions give CUDA's results" {
  use_bed debian12
  write k.hip '#include <hip/hip_runtime_api.h>' '__global__ void k(int *p) {' \
    'bool right = __dp4a(0x01ff807f, 0x02030405, 10) == 10 + 2 - 3 - 512 + 635' \
    '&& __dp4a(0x01ff807fu, 0x02030405u, 10u) == 10 + 2 + 765 + 512 + 635' \
    '&& __vadd4(0xff80017f, 0x01800101) == 0x00000280 && __vsub4(0x0080017f, 0x01010201) == 0xff7fff7e' \
    '&& __vsubss4(0x807f0500, 0x01ff0780) == 0x807ffe7f' \
    '&& __vcmpeq4(0x01020304, 0x01000300) == 0xff00ff00 && __vcmpne4(0x01020304, 0x01000300) == 0x00ff00ff;' \
    '*p = right ? 0x600d : 0xbad; }'
  cures cuda-intrinsics "undeclared identifier '__dp4a'" "${TO_ASSEMBLY[@]}" k.hip
  assert_has out.s 0x600d
  refute_has out.s 0xbad
}

@test "cuda-intrinsics: a source keeps the ones that it defines itself" {
  write k.hip '#include <hip/hip_runtime_api.h>' 'template <class T> __device__ T __ldg(const T *) { return 0x600d; }' \
    '__global__ void load(int *p) { *p = __ldg(p); }'
  builds_untouched "${TO_ASSEMBLY[@]}" k.hip
  echo '__global__ void stop() { __trap(); }' >>k.hip
  run -0 shimmed "${TO_ASSEMBLY[@]}" k.hip
  assert_has out.s 0x600d
  assert_has out.s 's_trap 2'
}

@test "cuda-intrinsics: __hmax2 and __hmin2 work on each half and skip a NaN, beside those for bfloat16" {
  write k.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' '#include <hip/hip_bf16.h>' \
    '__device__ __half2 pair(unsigned bits) { return __halves2half2(__ushort_as_half(bits), __ushort_as_half(bits >> 16)); }' \
    '__global__ void most(__half2 *p) { *p = __hmax2(pair(0x3c004400), pair(0x42004000)); }' \
    '__global__ void least(__half2 *p) { *p = __hmin2(pair(0x7e004400), pair(0x45004000)); }' \
    '__global__ void other(__hip_bfloat162 *p) { *p = __hmax2(p[0], p[1]); }'
  cures cuda-intrinsics "call to '__hmax2'" "${TO_ASSEMBLY[@]}" k.hip
  assert_has out.s 0x42004400
  assert_has out.s 0x45004000
}
