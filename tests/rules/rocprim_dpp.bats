load ../helper

setup() {
  start_in_sandbox
  write sum.hip '#include <hip/hip_runtime.h>' '#include <rocprim/warp/warp_reduce.hpp>' \
    '__global__ void sum(int *p) {' '  using reduce = rocprim::warp_reduce<int, 32>;' \
    '  __shared__ reduce::storage_type storage;' '  reduce().reduce(p[threadIdx.x], p[threadIdx.x], storage);' '}'
  DEVICE=(hipcc -std=c++17 --cuda-device-only -S -o out.s sum.hip)
}

@test "rocprim-dpp: an RDNA arch that rocPRIM does not know gets a shuffle for each of the five steps" {
  cures rocprim-dpp 'Invalid dpp_ctrl value' "${DEVICE[@]}" --offload-arch=gfx1032
  refute_has out.s _dpp
  assert_equal "$(grep -c ds_bpermute_b32 out.s)" 5
}

@test "rocprim-dpp: not for an arch that it knows, nor for a source that turns DPP off itself" {
  builds_untouched "${DEVICE[@]}" --offload-arch=gfx1030
  assert_has out.s _dpp
  sed -i '1i #define ROCPRIM_DISABLE_DPP\n#define ROCPRIM_DETAIL_USE_DPP false' sum.hip
  builds_untouched "${DEVICE[@]}" --offload-arch=gfx1032
}
