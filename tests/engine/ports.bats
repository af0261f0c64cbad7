# The guard against a port cure that releases code which still assumes 32 lanes or CUDA's macros.
load ../helper

setup() {
  start_in_sandbox
  use_toolchain_without_cuda opt19
}

# kernel BODY [LINE...]: k.hip needs a stand-in. The lines come before its kernel.
kernel() { write k.hip '#include <device_launch_parameters.h>' "${@:2}" "__global__ void k(int *p) { $1 }"; }

compile_for() { shimmed hipcc "--offload-arch=$1" "${@:2}" --cuda-device-only -fsyntax-only k.hip; }

# keeps_error PLACE NAME [FLAG...]
keeps_error() {
  run -1 compile_for "${ARCH:-gfx90a}" "${@:3}"
  assert_output --partial "'device_launch_parameters.h' file not found"
  assert_output --partial "$1 depends on that number by $2"
}

@test "wave64: the error stays and names the line, and the same file builds for 32 lanes" {
  kernel 'p[blockIdx.x * warpSize] = 0;'
  keeps_error k.hip:2 warpSize
  ARCH=gfx1030,gfx90a keeps_error k.hip:2 warpSize
  ARCH=gfx1030 keeps_error k.hip:2 warpSize -mwavefrontsize64
  run -0 compile_for gfx1030
  assert_fired cuda-headers
}

@test "wave64: a macro or a header does not hide the use" {
  kernel '*p = LANES;'
  keeps_error k.hip:2 warpSize -DLANES=warpSize
  write vote.h '// Works with __AMDGCN_WAVEFRONT_SIZE.' '__device__ inline unsigned vote(int v) { return __ballot(v); }'
  kernel '*p = vote(*p);' '#include "vote.h"'
  keeps_error vote.h:2 __ballot
  kernel 'hipcub::LoadDirectWarpStriped(threadIdx.x, p, items);'
  keeps_error k.hip:2 LoadDirectWarpStriped
}

@test "wave64: a shuffle counts unless it states its width" {
  kernel 'p[threadIdx.x / 32] = __shfl_down(max(p[0], p[1]), 1);'
  keeps_error k.hip:2 __shfl_down
  kernel '*p = __shfl(first<int, 0>(p), 0);' 'template <class T, int N> __device__ T first(T *p) { return p[N]; }'
  keeps_error k.hip:3 __shfl
  kernel '*p -= __shfl_up(*p, 1);'
  keeps_error k.hip:2 __shfl_up
  kernel 'p[threadIdx.x / 32] = __shfl_xor(*p, 1, p[1]);' 'int width(hipDeviceProp_t &d) { return d.warpSize; }'
  keeps_error k.hip:3 __shfl_xor
  kernel '*p = __shfl_sync(~0ull, *p, 0);'
  keeps_error k.hip:2 __shfl_sync -DHIP_ENABLE_WARP_SYNC_BUILTINS
  kernel 'p[threadIdx.x / 32] = __shfl_down(*p < 2 ? 0 : *p, 1, 32);'
  run -0 compile_for gfx90a
}

@test "wave64: code that is skipped does not count, and a sign of a port lifts the check" {
  kernel '*p = 1;' '#if 0' 'int n = warpSize;' '#endif'
  run -0 compile_for gfx90a
  kernel 'p[threadIdx.x % LANES] = __ballot(*p) > 32;' '#ifdef __HIP_PLATFORM_AMD__' '#define LANES warpSize' '#else' \
    '#define LANES 32' '#endif'
  run -0 compile_for gfx90a
}

@test "wave64: a test that CUDA passes too is no sign of a port, and neither is printing the size" {
  kernel '*p = vote();' '#if defined(WITH_CUDA) || defined(USE_ROCM)' '__device__ int vote() { return __ballot(warpSize); }' \
    '#else' '#endif' 'int size(hipDeviceProp_t &device) { return device.warpSize; }'
  keeps_error k.hip:3 __ballot -DUSE_ROCM
}

@test "wave64: nvcc's flags show an unported build as well" {
  write k.hip '#include <hip/hip_runtime.h>' '__global__ void k(unsigned *p) { *p = __ballot(*p); }'
  run -1 compile_for gfx90a --expt-relaxed-constexpr
  assert_output --partial 'k.hip:2 depends on that number by __ballot'
  run -0 compile_for gfx1030 --expt-relaxed-constexpr
}

@test "wave64: a flag that clang would ignore is translated as for the other files, since no error can stay" {
  write k.hip '#include <hip/hip_runtime.h>' '__global__ void k(unsigned *p) { *p = __ballot(*p); }' 'int wide = WIDE;'
  run -0 compile_for gfx90a -Xcompiler -Wall,-DWIDE
  refute_output --partial hipshim
}

@test "CUDA's macros: the error stays where they choose other code for the GPU" {
  local add='atomicAdd(p, 1);'
  for body in "#ifdef __CUDA_ARCH__|$add|#else|++*p;|#endif" "#if CUDART_VERSION >= 11000|$add|#endif" \
    "#if __CUDA_ARCH__ < 700|return;|#endif|$add" "#ifdef __NVCC__|$add|#else|++*p;|#endif" \
    "#if __CUDACC_VER_MAJOR__ >= 9 or CUB_VERSION >= 101300|$add|#endif" "#if defined(__CUDA_ARCH__) or defined(__HIP_PLATFORM_HCC__)|$add|#endif" \
    "#if defined(__HIPCC__) && defined(__CUDA_ARCH__)|$add|#else|++*p;|#endif" \
    "#ifndef CUDART_VERSION|#define CUDART_VERSION 0|#endif|if (CUDART_VERSION) $add" \
    "#ifdef cudaHostRegisterReadOnly|$add|#endif" "#if __CUDA_ARCH__ > 700 && __CUDA_ARCH__ < 900|$add|#endif"; do
    IFS='|' read -ra lines <<<"$body"
    kernel 'add(p);' '__device__ void add(int *p) {' "${lines[@]}" '}'
    run -1 compile_for gfx1030
    assert_output --partial 'k.hip:3 gives the GPU other code than under CUDA'
  done
}

@test "CUDA's macros: an #if around a whole header counts too" {
  kernel 'add(p);' 'template <class T> __device__ void add(T *) {}' '#include "fast.h"'
  for condition in '__CUDA_ARCH__ >= 600' '__CUDA_ARCH__ < 600'; do
    write fast.h "#if $condition" '__device__ void add(int *p) { atomicAdd(p, 1); }' '#endif'
    run -1 compile_for gfx1030
    assert_output --partial 'fast.h:1 gives the GPU other code than under CUDA'
  done
}

@test "CUDA's macros: so does a header that only defines a macro for device code" {
  kernel 'p[THREAD] = 1;' '#include "thread.h"'
  write thread.h '#ifdef __CUDACC__' '#define THREAD threadIdx.x' '#else' '#define THREAD 0' '#endif'
  run -1 compile_for gfx1030
  assert_output --partial 'thread.h:1 gives the GPU other code than under CUDA'
}

@test "CUDA's macros: a branch that new GPUs take too and a ported test are fine" {
  kernel '*p = get(p);' '__device__ int get(int *p) {' '#ifdef __CUDA_ARCH__' '__syncwarp();' \
    '#elif defined(__HIP_DEVICE_COMPILE__)' '__syncthreads();' '#endif' \
    '#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 350' 'return *p;' '#else' 'return __ldg(p);' '#endif' '}'
  run -0 compile_for gfx1030
  assert_fired cuda-headers
}

@test "a list of macros is not parted for one file whose header others may share" {
  write shared.h '#ifdef WIDE' 'typedef long size;' '#endif'
  write k.hip '#include "shared.h"'
  run -1 compile_for gfx1030 --expt-relaxed-constexpr -DUSE_GPU,WIDE
  assert_output --partial "unknown argument: '--expt-relaxed-constexpr'"
  assert_equal "$(grep -c 'hipshim: .*give each macro an option of its own' <<<"$output") $(grep -c hipshim: <<<"$output")" '1 1'
}
