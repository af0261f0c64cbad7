# Where CUB and CUDA's min and max differ from what ROCm has under these names.
load ../helper

setup() {
  start_with_cuda
  use_toolchain opt19
}

@test "cub: a warp whose size is no power of two is right in both halves of a wavefront" {
  cp "$TOP/tests/kernels/sources/cub_partial_warps.cu" .
  run -0 --separate-stderr execute gfx942 nvcc cub_partial_warps.cu
  assert_output 'done 0'
}

@test "cub: cache modifiers reach memory, and min and max promote small integers" {
  write k.cu '#include <cub/cub.cuh>' 'enum Side { LEFT };' \
    '#define IS(Type, call) static_assert(std::is_same<decltype(call), Type>::value, "");' \
    '__global__ void k(int *flag, double *number, short *items, unsigned char byte) {' \
    'IS(int, max(byte, byte)) IS(int, min(LEFT, LEFT)) IS(int, min(*items, 1)) IS(int, max(byte, *items))' \
    'IS(unsigned, max(1u, byte)) IS(float, min(1.f, 2.f))' \
    'while (cub::ThreadLoad<cub::LOAD_VOLATILE>(flag) == 0);' \
    'cub::ThreadStore<cub::STORE_CG>(number, cub::CacheModifiedInputIterator<cub::LOAD_CG, short>(items)[1]); }'
  HIPSHIM_ARCH=gfx942 under_run --cuda nvcc --cuda-device-only -S -emit-llvm k.cu
  assert_has k.ll 'load volatile (<1 x )?i32'
  assert_has k.ll 'load volatile i16'
  assert_has k.ll 'store volatile'
}
