load ../helper

setup() {
  start_in_sandbox
  use_toolchain_without_cuda opt19
}

@test "cuda-headers: parts of the runtime, in a header too, with dependencies that exist" {
  write inc/common.h '#include <device_atomic_functions.h>' '#include <math_constants.h>'
  write k.hip '#include "device_launch_parameters.h"' '#include <common.h>' \
    '__global__ void k(float *p) { atomicAdd(p + threadIdx.x, CUDART_PI_F); }'
  cures cuda-headers "'device_launch_parameters.h' file not found" "${TO_ASSEMBLY[@]}" -Iinc -MD -MF k.d k.hip
  assert_fired cuda-names
  assert_has out.s 0x40490fdb
  assert_dependencies_exist k.d
}

@test "cuda-headers: a host source that GCC compiles for HIP" {
  write host.cpp '#include <vector_functions.h>' 'float second() { return make_float2(1, 2).y; }'
  cures cuda-headers 'vector_functions.h: No such file' g++ -D__HIP_PLATFORM_AMD__ -I/opt/rocm/include -c host.cpp
  assert_has host.o _Z6secondv
}

@test "cuda-headers: reduce() over a tile of 32 takes five shuffles at both wavefront sizes" {
  write k.hip '#include <cooperative_groups/reduce.h>' 'namespace cg = cooperative_groups;' \
    '__global__ void k(float *p) {' 'auto tile = cg::tiled_partition<32>(cg::this_thread_block());' \
    'p[threadIdx.x] = cg::reduce(tile, p[threadIdx.x], cg::plus<float>()); }'
  for arch in gfx90a gfx1030; do
    run -0 shimmed hipcc --offload-arch=$arch --cuda-device-only -S k.hip -o k.s
    assert_equal "$(grep -c ds_bpermute k.s)" 5
  done
  assert_fired cuda-headers
}

@test "cuda-headers: the runtime's and fp16's headers, for a kernel that uses no warps" {
  write k.hip '#include <cuda_runtime.h>' '#include <cuda_fp16.h>' \
    '__global__ void k(const __half *in, float *out) { out[threadIdx.x] = __half2float(in[threadIdx.x]); }'
  cures cuda-headers "'cuda_runtime.h' file not found" hipcc --offload-arch=gfx90a --cuda-device-only -S k.hip -o k.s
  assert_has k.s v_cvt_f32_f16
}

@test "cuda-headers: not for a project's own header, a CUDA source that counts lanes, or plain host code" {
  write own/device_launch_parameters.h '#define OWN 1'
  write k.hip '#include <device_launch_parameters.h>' 'static_assert(OWN, "");'
  builds_untouched "${TO_ASSEMBLY[@]}" -Iown k.hip
  write cuda.hip '#include <cuda_runtime.h>' '__global__ void k(int *p) { p[threadIdx.x / warpSize] = 1; }'
  still_fails "'cuda_runtime.h' file not found" "${TO_ASSEMBLY[@]}" cuda.hip
  write host.cpp '#include <vector_functions.h>'
  still_fails 'vector_functions.h: No such file' g++ -c host.cpp
  assert_nothing_logged
}
