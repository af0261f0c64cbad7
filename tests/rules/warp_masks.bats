# What is refused, and why. tests/kernels/warps.bats runs what is cured.
load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  HEADER='#include <hip/hip_runtime.h>' FLAGS=()
}

# HIP's headers take nearly all of a compile's time, and most refusals do not depend on them.
without_hips_headers() {
  HEADER='#include "basics.h"' FLAGS=(-nogpuinc)
  write basics.h '#define __global__ __attribute__((global))' '#define __device__ __attribute__((device))' \
    '#define __syncthreads __builtin_amdgcn_s_barrier' '#define atomicExch(p, v) __atomic_exchange_n(p, v, 0)' \
    '#define atomicOr(p, v) __atomic_fetch_or(p, v, 0)' '#define atomicCAS __sync_val_compare_and_swap' \
    'struct Index { unsigned x; };' '#define threadIdx Index{__builtin_amdgcn_workitem_id_x()}'
}

# kernel BODY [LINE...]: the lines come before the kernel, which also has a 32-bit mask.
kernel() {
  write k.hip "$HEADER" "${@:2}" \
    "__global__ void k(int *p) { int t = threadIdx.x; p[t] = __shfl_xor_sync(0xffffffff, p[t], 1); $1 }"
}

compile_for() { shimmed hipcc "--offload-arch=$1" --cuda-device-only -fsyntax-only "${FLAGS[@]}" "${@:2}" k.hip; }

# refused TEXT [FLAG...]
refused() {
  run -1 compile_for "${ARCH:-gfx90a}" "${@:2}"
  assert_output --partial "undeclared identifier '__shfl_xor_sync'"
  assert_output --regexp "32-bit masks are not cured for gfx[^:]*: [^ ]*$1"
}

@test "warp-masks: an object for both sizes, which no use of the hardware's width in unused code prevents" {
  write include/c10/lanes.h '__device__ inline int lane() { return threadIdx.x % warpSize; }'
  kernel '' '#include "include/c10/lanes.h"' '__device__ int unused(int v) { return __ballot(v); }'
  cures warp-masks "undeclared identifier '__shfl_xor_sync'" hipcc --offload-arch=gfx90a,gfx1030 -c k.hip -o k.o
  assert_archs k.o gfx90a gfx1030
}

@test "warp-masks: a mask in unused code leaves the kernels free to use the whole wavefront" {
  write k.hip '#include <hip/hip_runtime.h>' '__device__ int unused(int v) { return __ballot_sync(-1, v); }' \
    '__global__ void k(int *p) { *p = __shfl_up(*p, 1); }'
  run -0 shimmed "${TO_ASSEMBLY[@]}" k.hip
  assert_equal "$(grep -c ds_bpermute out.s)" 1
}

@test "warp-masks: on 64 lanes, no macro, template or inline function of PyTorch hides the hardware's width" {
  write include/c10/lanes.h '#define C10_WARP_SIZE warpSize' \
    'template <class T> __device__ T lane(T t) { return t % C10_WARP_SIZE; }' \
    '__device__ inline int vote(int v) { return __any(v); }'
  kernel '*p = lane(t);' '#include "include/c10/lanes.h"'
  ARCH=gfx1030,gfx90a refused 'lanes.h:2 is other code with 64 lanes than with 32; the file builds for gfx1030 alone'
  kernel '*p = vote(t);' '#include "include/c10/lanes.h"'
  refused 'lanes.h:3 depends on that number by __any; the file builds for archs with 32 lanes'
}

@test "warp-masks: on 64 lanes, neither may the host ask for the size, nor the code follow the arch" {
  without_hips_headers
  kernel '' '#define SIZE warpSize' 'template <class Device> int warps(Device &device) { return 256 / device.SIZE; }'
  refused 'k.hip:3 depends on that number by warpSize'
  kernel '' '#ifdef __GFX9__' 'enum { WIDTH = 64 };' '#endif'
  refused 'k.hip:2 depends on the arch'
  kernel '*p = __activemask();'
  refused 'k.hip:2 depends on that number by __activemask'
  kernel 'for (int d = 32; d; d /= 2) p[t] += __shfl_down_sync(~0u, p[t], d);'
  refused 'k.hip:2 shuffles with a 32-bit mask and a distance or lane of 32'
  kernel '' '#ifdef __HIP__' '#define WARP_SIZE 64' '#else' '#endif'
  ARCH=gfx1030 refused 'k.hip:3 has a warp size of 64 in a branch for AMD'
  kernel '' '#ifdef __HIP__' '#define LOG2_WARP_SIZE 6' '#else' '#endif'
  refused 'k.hip:3 has a warp size of 64 in a branch for AMD'
}

@test "warp-masks: CUB's work on a block or a stated width may stand beside a mask, but not its default width" {
  kernel '__shared__ Sum::TempStorage s[4]; p[t] = Sum(s[t / 32]).Sum(p[t]);' \
    '#include <hipcub/block/block_reduce.hpp>' '#include <hipcub/warp/warp_reduce.hpp>' 'using Sum = hipcub::SUM;'
  echo '__global__ void b(int *p) { *p = hipcub::BlockReduce<int, 128>().Sum(p[threadIdx.x]); }' >>k.hip
  sed -i 's/SUM/WarpReduce<int, 32>/' k.hip
  run -0 compile_for gfx90a -std=c++17
  sed -i 's/<int, 32>/<int>/' k.hip
  refused 'k.hip:5 depends on that number by hipcub::WarpReduce' -std=c++17
}

@test "warp-masks: a wait or a barrier that the two warps of a wavefront cannot pass is refused" {
  without_hips_headers
  kernel 'while (!((volatile int *)p)[t / 32]); atomicExch(p + t / 32 + 1, 1);'
  refused 'k.hip:2 waits in a loop, perhaps for the other warp of its wavefront; the file builds for archs with 32'
  kernel 'if (t % 32 == 0) { while (atomicCAS(p, 0, 1)); p[1]++; atomicExch(p, 0); }'
  refused 'k.hip:2 waits in a loop'
  kernel 'if (t & 32) { p[0] = 1; __syncthreads(); p[t] = p[1]; } else { p[1] *= 3; __syncthreads(); }'
  refused 'k.hip:2 has a barrier in one arm of a branch'
  kernel 'if (t == 0) while (!atomicOr(p, 0)); else if (t == 1) atomicExch(p, 1);'
  ARCH=gfx1030 refused 'k.hip:2 waits in a loop for another lane of its warp'
}

@test "warp-masks: a retried atomic, a work queue and a wait for another block are no such waits" {
  kernel 'int old = *p, seen; do { seen = old; old = atomicCAS(p, seen, seen * t); } while (old != seen);
    for (int i; (i = atomicAdd(p + 1, 1)) < 999;) p[i] = t;
    if (t == 0) while (atomicAdd(p + 2, 0) < gridDim.x);
    __syncthreads(); if (t == 0) while (atomicCAS(p + 3, 0, 1));
    __syncthreads(); p[t] = 0;'
  run -0 compile_for gfx90a,gfx1030
}

@test "warp-masks: relocatable code for 64 lanes shares its warps only with files of the same command" {
  without_hips_headers
  write sum.hip "$HEADER" '__device__ int pair(int v) { return v + __shfl_xor_sync(~0u, v, 1); }'
  write k.hip "$HEADER" '__device__ int pair(int);' \
    '__global__ void k(int *p) { p[threadIdx.x / WIDTH] = pair(*p); }'
  local build=(shimmed hipcc --offload-arch=gfx90a -fgpu-rdc --cuda-device-only -c "${FLAGS[@]}")
  run -1 "${build[@]}" sum.hip
  assert_output --partial 'sum.hip:2 has a 32-bit mask in a function for other files'
  run -1 "${build[@]}" sum.hip k.hip '-DWIDTH=__builtin_amdgcn_wavefrontsize()'
  assert_output --regexp 'k.hip:3 (depends on that number|is other code with 64 lanes)'
  run -0 "${build[@]}" sum.hip k.hip -DWIDTH=32
  kernel '*p = pair(t);' '__device__ int pair(int);'
  refused 'k.hip:3 calls pair of another file' -fgpu-rdc
}

@test "warp-masks: a missing header of CUDA's, which hides the mask's error, does not prevent the cure" {
  use_toolchain_without_cuda opt19
  kernel '' '#include <device_launch_parameters.h>'
  run -0 compile_for gfx90a
  assert_fired cuda-headers
  assert_fired warp-masks
}

@test "warp-masks: __syncwarp() is no sign that a shuffle beside it was written for 64 lanes" {
  without_hips_headers
  write k.hip "$HEADER" '__device__ int __shfl_up(int, unsigned);' \
    '__global__ void k(int *p) { __syncwarp(); *p = __shfl_up(*p, 1); }'
  run -1 compile_for gfx90a
  assert_output --partial 'depends on that number by __shfl_up'
}

@test "warp-masks: a 64-bit mask keeps its own error, or reaches HIP's function" {
  kernel '' '__global__ void wide(unsigned long long *p) { *p = __ballot_sync(~0ull, *p); }' \
    '__global__ void far(int *p) { *p = __shfl_xor_sync(~0ull, *p, 32); }'
  still_fails "use of undeclared identifier '__ballot_sync'" "${TO_ASSEMBLY[@]}" k.hip
  run -0 shimmed "${TO_ASSEMBLY[@]}" -DHIP_ENABLE_WARP_SYNC_BUILTINS -DNDEBUG k.hip
  assert_regex "$(kernel_code out.s _Z3farPi)" 'v_xor_b32.* 32,'
}

@test "warp-masks: on 64 lanes, a 64-bit mask whose upper half is zero was meant for a whole warp" {
  FLAGS=(-DHIP_ENABLE_WARP_SYNC_BUILTINS -DNDEBUG)
  local body
  for body in '*p = __ballot_sync(0xffffffffUL, *p);' 'unsigned long m = *p ? 0xffffffff : half(); *p = next(m, *p);'; do
    kernel '' '__device__ int next(unsigned long m, int v) { return __shfl_down_sync(m, v, 1); }' \
      '__device__ unsigned long half() { return 0xffff; }' "__global__ void other(int *p) { $body }"
    run -1 compile_for gfx942
    assert_output --regexp 'k.hip:[24] has a 64-bit mask that names only the lower 32'
  done
}

@test "warp-masks: another source of the command, which needs no cure, keeps its meaning" {
  kernel ''
  write good.hip "$HEADER" '__global__ void g(long *p) { *p = __ffs((unsigned)*p) - 1; }'
  run -1 compile_for gfx1030 good.hip
  assert_output --regexp "good.hip builds without CUDA's functions, and [^ ]*good.hip:2 would be other code"
  write good.hip "$HEADER" '__global__ void g(int *p) { *p = __popc(*p); }'
  run -0 compile_for gfx1030 good.hip
}

@test "warp-masks: lanes below a range come to its call in a later round, unlike those past its end" {
  without_hips_headers
  loop='for (int b = 0; b < p[64]; b += 32) { int i = b + t; if (TEST) p[i] = __shfl_xor_sync(0xffffffff, p[i], 2); }'
  kernel "${loop/TEST/i < 100}"
  compile_for gfx1030
  kernel "${loop/TEST/"i >= 16 && i < 100"}"
  run -1 compile_for gfx1030
  assert_output --partial 'lanes of its mask can miss'
}

@test "warp-masks: on 64 lanes, a warp may skip a barrier only if it comes to no other" {
  without_hips_headers
  kernel 'if (t / 32 == 1) __syncthreads(); p[t] += *p; if (t / 32 == 0) __syncthreads();'
  refused 'k.hip:2 has a barrier in one arm of a branch'
  kernel 'int i = 0; do __syncthreads(); while (i++ < t / 32); p[t] += *p; __syncthreads();'
  refused 'k.hip:2 has a barrier in one arm of a branch'
  kernel 'int n = p[99]; sum(p, n); for (int i = 0; i < n; i++) if (t < n) { __syncthreads(); p[t] += p[i]; }' \
    '__device__ __attribute__((noinline)) void sum(int *p, int n) { while (n /= 2) { p[n]++; __syncthreads(); } __syncthreads(); }'
  compile_for gfx90a
}

@test "warp-masks: a shift by 32 in some lane is refused, unless it is a rotate or that lane does not use it" {
  without_hips_headers
  kernel 'p[t] = __ballot_sync(~0u, p[t]) & ~0u >> (32 - t % 32);'
  ARCH=gfx1030 refused 'k.hip:2 shifts 32 bits by 32 in lane 0'
  kernel 'p[t] = __ballot_sync(~0u, p[t]) >> ((t & 31) + 1);'
  refused 'k.hip:2 shifts 32 bits by 32 in lane 31'
  kernel 'unsigned l = t & 31, v = p[t], up = v << l; p[t] = up | v >> (32 - l); p[t + 64] = up;
    p[t + 128] = l ? v & ~0u >> (32 - l) : 0; if (l < 8) p[t + 192] = v >> 4 * l; p[t + 256] = ~0ull << (32 - l) >> 9;
    if (t >= 32) p[t + 320] = v >> (63 - t); if (l && v) p[t + 384] = v << (l - 1);'
  compile_for gfx1030
}

@test "warp-masks: the complement of a vote names the lanes that have exited" {
  without_hips_headers
  local arms='unsigned all = __ballot_sync(~0u, 1), m = __ballot_sync(~0u, t & 1);
    if (t & 1) p[t] = __shfl_sync(m, t, 1); else p[t] = __shfl_sync(OTHERS, t, 0);'
  kernel "if (t >= p[64]) return; $arms"
  run -1 compile_for gfx1030 -DOTHERS=~m
  assert_output --partial 'k.hip:3 calls a warp function that lanes of its mask can miss'
  compile_for gfx1030 '-DOTHERS=all&~m'
  kernel "$arms"
  compile_for gfx1030 -DOTHERS=~m
}
