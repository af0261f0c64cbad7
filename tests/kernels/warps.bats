# CUDA's warp functions, as the rule warp-masks supplies them.
load ../helper

setup() {
  start_in_sandbox
  kernel_sources
}

@test "warps: every kernel writes what it does on an NVIDIA GPU, with the oldest HIP and the newest, at both sizes" {
  for toolchain in debian12 opt22; do
    use_toolchain $toolchain
    device_ir warps gfx1030
    assert_kernels_match 18 warps-gfx1030.bc warps
    device_ir warps gfx90a -DWITHIN_32
    assert_kernels_match 17 warps-gfx90a.bc warps
  done
}

@test "warps: lanes that meet across a branch trap, and so does a distance of 32 with 64 lanes" {
  use_toolchain opt19
  write traps.cu '#include "table.h"' \
    'KERNEL(two_arms) { if (THREAD % 32 < 16) OUT(0) = __shfl_xor_sync(~0u, IN(0), 16);' \
    '  else OUT(1) = 3 * __shfl_xor_sync(~0u, IN(1), 17); }' \
    'KERNEL(after_loop) { for (unsigned i = THREAD; i < 140 + in[0] % 2; i += 128) OUT(0) = __ballot_sync(~0u, IN(0) % 2);' \
    '  OUT(1) = __ballot_sync(~0u, IN(1) % 2); }' \
    'KERNEL(two_syncs) { if (THREAD % 2) { OUT(0) = 1; __syncwarp(); OUT(2) = IN(0); }' \
    '  else { OUT(1) = IN(3); __syncwarp(); } }' \
    'KERNEL(skipped) { if (THREAD % 32 < 16) OUT(0) = __shfl_xor_sync(~0u, IN(0), 16);' \
    '  OUT(1) = __shfl_xor_sync(~0u, IN(1), 16); }' \
    'KERNEL(skipped_by_data) { if (THREAD >= 96) return; if (THREAD % 32 == 0 || IN(SMALL)) OUT(0) = __ballot_sync(~0u, 1);' \
    '  OUT(1) = __ballot_sync(~0u, IN(1) % 2); }' \
    'LAUNCH(rows_of_16, 1, 1, 1, 16, 8, 1, 0) KERNEL(rows_of_16) { if (threadIdx.y % 2) OUT(0) = __ballot_sync(~0u, 1);' \
    '  OUT(1) = __ballot_sync(~0u, IN(1) % 2); }' \
    'KERNEL(empty_mask) { OUT(0) = __ballot_sync(in[SMALL * 128] / 8, 1); }' \
    'KERNEL(far) { OUT(0) = __shfl_down_sync(~0u, IN(0), 30 + IN(SMALL)); }'
  for arch in gfx1030 gfx90a; do
    device_ir traps $arch
    run -1 compare_kernels traps-$arch.bc /dev/null
    for kernel in two_arms after_loop two_syncs skipped skipped_by_data rows_of_16 empty_mask; do assert_line --regexp "^$kernel: trap"; done
  done
  assert_line --regexp '^far: trap'
}

@test "warps: a __syncwarp() that HIP lacks traps across a branch, in a file without a mask too" {
  write syncs.cu '#include "table.h"' 'KERNEL(two_syncs) { if (THREAD % 2) { OUT(0) = 1; __syncwarp(); OUT(2) = IN(0); }' \
    '  else { OUT(1) = IN(3); __syncwarp(); } }'
  device_ir syncs gfx90a
  run -1 compare_kernels syncs-gfx90a.bc /dev/null
  assert_line --regexp '^two_syncs: trap'
}

@test "warps: lanes that have exited make no call trap" {
  use_toolchain opt22
  device_ir exits gfx90a
  assert_kernels_match 11 exits-gfx90a.bc exits
}

# count NAME: the instructions of a kernel in k.s.
count() { kernel_code k.s "$1" | grep -cP '^\t(s|v|ds|global|flat|buffer)_'; }

@test "warps: a full-mask shuffle or ballot takes at most 2 instructions more than HIP's own, and 4 with 64 lanes" {
  use_toolchain opt22
  local calls=('ballot|v' 'shfl|v, '{3,d} 'shfl_'{up,down,xor}'|v, '{3,d}) i
  write k.h '#include <hip/hip_runtime.h>' \
    '#define K(name, ...) extern "C" __global__ void name(int *p, int d) { int v = p[threadIdx.x]; __VA_ARGS__; p[threadIdx.x] = v; }'
  write cured.hip '#include "k.h"' 'K(cured_sum, for (int i = 16; i; i /= 2) v += __shfl_down_sync(~0u, v, i))'
  write own.hip '#include "k.h"' 'K(own_sum, for (int i = 16; i; i /= 2) v += __shfl_down(v, i, 32))'
  for i in "${!calls[@]}"; do
    echo "K(cured_$i, v = __${calls[i]/|/_sync(~0u, }))" >>cured.hip
    echo "K(own_$i, v = __${calls[i]/|/(}))" >>own.hip
  done
  for target in gfx1100:2 gfx942:4; do
    for kind in cured own; do
      shimmed hipcc --offload-arch="${target%:*}" -O3 --cuda-device-only -S $kind.hip -o -
    done >k.s
    for i in "${!calls[@]}" sum; do
      local cured own
      cured=$(count "cured_$i") own=$(count "own_$i")
      echo "${target%:*} $i: $cured against $own"
      ((own > 5 && cured <= own + ${target#*:}))
    done
  done
}
