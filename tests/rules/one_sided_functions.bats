load ../helper

@test "one-sided-functions: std::memcpy and std::memset work in a kernel, whatever is included first" {
  write k.hip '#include <cstring>' \
    '__attribute__((host, device)) inline int bits(float x) { int n; std::memcpy(&n, &x, 4); return n; }' \
    '#include <hip/hip_runtime.h>' 'using namespace std;' \
    '__global__ void k(int *p) { int n, m; std::memset(&n, 1, 4); memcpy(&m, &n, 4); *p = bits(1.5f) + m; }'
  cures one-sided-functions "reference to __host__ function 'mem" "${TO_ASSEMBLY[@]}" k.hip
  assert_has out.s 0x40c10101
}

@test "one-sided-functions: the host computes rsqrt, and the device keeps its instruction" {
  use_toolchain opt19
  write k.hip '#include <hip/hip_runtime_api.h>' '__global__ void k(float *p) { *p = rsqrtf(*p); }' \
    'int right() { return rsqrtf(16) == 0.25f && rsqrt(0.25) == 2 && rsqrt(4) == 0.5 && rsqrt(2.f) == rsqrtf(2) ? 12345 : 54321; }'
  cures one-sided-functions "call to 'rsqrtf'" "${TO_ASSEMBLY[@]}" k.hip
  assert_has out.s v_rsq_f32
  shimmed hipcc --offload-arch=gfx90a --cuda-host-only -S k.hip -o host.s
  assert_has host.s 12345
  refute_has host.s 54321
}

@test "one-sided-functions: a source keeps its own rsqrtf" {
  use_toolchain opt19
  write k.hip '#include <cstring>' '#include <hip/hip_runtime_api.h>' 'float rsqrtf(float) { return 12345; }' \
    'int own() { return rsqrtf(4); }'
  host=(hipcc --offload-arch=gfx90a --cuda-host-only -S k.hip -o host.s)
  builds_untouched "${host[@]}"
  echo 'double missed() { return rsqrt(4.0); }' >>k.hip
  shimmed "${host[@]}"
  assert_fired one-sided-functions
  assert_has host.s '[$]12345'
}
