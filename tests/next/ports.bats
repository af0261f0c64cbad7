load ../helper

@test "fp16-declarations: HIP 7.2's half functions compile and link with clang 23" {
  use_toolchain therock
  write k.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' '#include <hip/hip_bf16.h>' \
    '__global__ void k(__half2 *p, __hip_bfloat16 *b) { *p = h2exp(*p); p->x = hlog(p->y); *b = hexp2(*b); }'
  cures fp16-declarations "undeclared identifier '__ocml_" hipcc --offload-arch=gfx90a --cuda-device-only \
    --no-gpu-bundle-output -c k.hip -o k.co
  assert_regex "$(llvm-objdump-22 -d k.co)" 'v_exp_f(16|32).*v_log_f(16|32)'
  refute_regex "$(llvm-nm-22 -u k.co)" ocml
}

@test "fp16-declarations: not with clang 22" {
  use_toolchain sid
  write k.hip '#include <hip/hip_fp16.h>'
  builds_untouched "${TO_ASSEMBLY[@]}" k.hip
}

# These are the helpers of torch-scatter, around a type like c10::Half.
@test "warp-masks and half-shuffles: HIP 7 compiles a source for HIP 6, but no live 32-bit mask beside its shuffle" {
  use_toolchain sid
  write k.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' \
    'struct Half { short x; __device__ Half(__half); __device__ operator float() const; __device__ operator __half() const; };' \
    '__device__ inline Half __shfl_up_sync(unsigned mask, Half v, unsigned by) { return __shfl_up_sync(mask, v.operator __half(), by); }' \
    '__global__ void up(Half *p) { p[threadIdx.x] = __shfl_up(p[threadIdx.x], 1); }'
  cures warp-masks 'must be a 64-bit integer' "${TO_ASSEMBLY[@]}" k.hip
  assert_fired half-shuffles
  assert_equal "$(grep -c ds_bpermute out.s)" 1
  echo '__global__ void live(Half *p) { *p = __shfl_up_sync(0xffffffffu, *p, 1u); }' >>k.hip
  still_fails 'k.hip:5 depends on that number by __shfl_up' "${TO_ASSEMBLY[@]}" k.hip
  assert_output --partial 'must be a 64-bit integer'
}

@test "cuda-headers: reduce() takes a tile of 64 only where a wavefront has 64 lanes" {
  write k.hip '#include <cooperative_groups/reduce.h>' 'namespace cg = cooperative_groups;' \
    '__global__ void k(int *p) {' 'auto tile = cg::tiled_partition<64>(cg::this_thread_block());' \
    'p[threadIdx.x] = cg::reduce(tile, p[threadIdx.x], cg::plus<int>()); }'
  use_toolchain therock
  run -0 shimmed "${TO_ASSEMBLY[@]}" k.hip
  assert_equal "$(grep -c ds_bpermute out.s)" 7
  refute_has out.s s_trap
  still_fails 'needs a tile that fits in one wavefront' hipcc --offload-arch=gfx1100 --cuda-device-only -S k.hip
}
