load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
}

@test "cuda-intrinsics: __trap traps, cache hints are plain accesses, and __ldcg bypasses the cache" {
  write k.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' 'struct alignas(2) tiny { short bits; };' \
    'extern "C" {' \
    '__global__ void guard(const __grid_constant__ int n) { if (n < 0) __trap(); }' \
    '__global__ void hinted(tiny *p) { __stcs(p, __ldg(p + threadIdx.x)); }' \
    '__global__ void fresh(float4 *p) { __stcg(p, __ldcg(p + threadIdx.x)); }' '}'
  cures cuda-intrinsics "undeclared identifier '__trap'" "${TO_ASSEMBLY[@]}" k.hip
  assert_regex "$(kernel_code out.s guard)" 's_trap 2'
  assert_regex "$(kernel_code out.s hinted)" 'global_load_ushort'
  refute_regex "$(kernel_code out.s hinted)" glc
  assert_regex "$(kernel_code out.s fresh | grep _load_dwordx4)" glc
}

@test "cuda-intrinsics: halves and types with a copy constructor bypass the cache too, whichever name was missed" {
  write k.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' \
    'struct own { int n; __device__ own(const own &other) : n(other.n) {} };' \
    '#define COPY(name, T, load) extern "C" __global__ void name(T *p) { __stcg(p, load(p + threadIdx.x)); }' \
    'COPY(one, __half, __ldcg) COPY(two, __half2, __ldcg) COPY(copied, own, __ldcv)'
  for toolchain in debian12 opt19; do
    use_toolchain $toolchain
    cures cuda-intrinsics "undeclared identifier '__stcg'" "${TO_ASSEMBLY[@]}" k.hip
    assert_regex "$(kernel_code out.s one | grep -E '(flat|global)_load_ushort')" glc
    for kernel in two copied; do assert_regex "$(kernel_code out.s $kernel | grep -E '(flat|global)_load_dword')" glc; done
  done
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

# The NaNs and zeros are those of an H100.
@test "cuda-intrinsics: __hmax2, __hmin2 and __float2bfloat16_rn give CUDA's bits, also under -ffast-math" {
  write k.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' '#include <hip/hip_bf16.h>' \
    '__device__ __half2 pair(unsigned bits) { return __halves2half2(__ushort_as_half(bits), __ushort_as_half(bits >> 16)); }' \
    '__device__ unsigned bits(__half2 h) { unsigned n; memcpy(&n, &h, 4); return n; }' \
    '#define GIVES(name, a, b, result) (bits(name(pair(a), pair(b))) == result)' \
    '#define ROUNDS(from, to) (__bfloat16_as_ushort(__float2bfloat16_rn(__uint_as_float(from))) == to)' \
    '__global__ void numbers(int *p) { *p = GIVES(__hmax2, 0x3c00c400, 0x4200c000, 0x4200c000)' \
    '&& GIVES(__hmin2, 0x7e004400, 0x4500c000, 0x4500c000) && GIVES(__hmax2, 0xfe007c01, 0x7e01fc00, 0x7ffffc00)' \
    '&& GIVES(__hmax2, 0x80000000, 0x00008000, 0) && GIVES(__hmin2, 0x80000000, 0x00008000, 0x80008000)' \
    '&& ROUNDS(0x3f808000, 0x3f80) && ROUNDS(0x3f818000, 0x3f82) && ROUNDS(0x80018000, 0x8002) ? 0x600d : 0xbad; }' \
    '#ifndef __FAST_MATH__' \
    '__global__ void edges(int *p) { *p = ROUNDS(0xffc00001, 0x7fff) && ROUNDS(0x7f7fffff, 0x7f80) ? 0x600d : 0xbad; }' \
    '#endif' '__global__ void other(__hip_bfloat162 *p) { *p = __hmax2(p[0], p[1]); }'
  cures cuda-intrinsics "call to '__hmax2'" "${TO_ASSEMBLY[@]}" k.hip
  assert_equal "$(grep -c 0x600d out.s)" 2
  refute_has out.s 0xbad
  shimmed "${TO_ASSEMBLY[@]}" -ffast-math k.hip
  assert_has out.s 0x600d
  refute_has out.s 0xbad
}
