load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  write half.h '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' 'namespace c10 {' \
    'struct Half { unsigned short x; __device__ operator float() const; __device__ operator __half() const; };' \
    'struct BFloat16 { unsigned short x; __device__ operator float() const; };' '}'
}

# A kernel's operations in any order, without those that only clear the upper half of a register or wait.
operations() { kernel_code k.s "$1" | grep -v 'v_and_b32.*0xffff' | grep -oP '^\t(v|ds|global)_\w+' | sort; }

@test "half-shuffles: the bits move as an unsigned short's do, at both wavefront sizes" {
  write k.hip '#include "half.h"' \
    'static_assert(std::is_same<decltype(__shfl_up(c10::BFloat16(), 1)), float>::value, "it had a shuffle");' \
    '#define MOVE(p) *p = __shfl(__shfl_xor(__shfl_down(__shfl_up(p[threadIdx.x], 1), 2, 8), 4), 3, 8)' \
    'extern "C" __global__ void wrapped(c10::Half *p) { MOVE(p); }' \
    'extern "C" __global__ void plain(unsigned short *p) { MOVE(p); }'
  fails_bare "call to '__shfl_up' is ambiguous" "${TO_ASSEMBLY[@]}" k.hip
  for arch in gfx90a gfx1030; do
    run -0 shimmed hipcc --offload-arch=$arch --cuda-device-only -S k.hip -o k.s
    assert_equal "$(operations wrapped)" "$(operations plain)"
    assert_equal "$(operations wrapped | grep -c ds_bpermute)" 4
  done
  assert_fired half-shuffles
}

@test "half-shuffles: not with 64 lanes for a shuffle without a width, in a source that counts on 32" {
  write k.hip '#include "half.h"' \
    '__global__ void k(c10::Half *p) { p[threadIdx.x % 32] = __shfl_up(p[threadIdx.x], 1); }'
  run -1 shimmed hipcc --offload-arch=gfx90a --cuda-device-only -fsyntax-only k.hip
  assert_output --partial 'k.hip:2 depends on that number by __shfl_up'
}

@test "half-shuffles: not for a source with its own overload" {
  write k.hip '#include "half.h"' '__device__ c10::Half __shfl_up(c10::Half v, unsigned) { return v; }' \
    '__global__ void k(c10::Half *p) { *p = __shfl_up(*p, 1); }'
  builds_untouched "${TO_ASSEMBLY[@]}" k.hip
}
