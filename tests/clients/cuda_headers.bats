load ../helper

setup() {
  start_in_sandbox
  use_toolchain rocm72
  export HIPSHIM_ARCH=gfx942 LD_LIBRARY_PATH=/opt/rocm/lib
}

# compare_with_cuda HEADER: the last line, which has counts, goes to $compared. The others are the differences.
compare_with_cuda() {
  # shellcheck disable=SC2016 # run sets it
  run -0 under_run --cuda sh -c 'python3 compare_cuda_headers.py "$CUDA_HOME/include" "$0" real' "$1"
  read -ra compared <<<"${lines[-1]}"
  output=$(sed '$d; s/: .*//' <<<"$output")
}

@test "CUDA layer: each name agrees with CUDA's real headers, apart from the known differences" {
  use_venv cuda-headers
  mkdir real
  cp -R "$VENV"/lib/python*/site-packages/nvidia/*/include/. real
  cp "$BATS_TEST_DIRNAME/fixtures/compare_cuda_headers.py" .

  # The foreign names came after CUDA 12.4. These signatures differ by a const or a struct's tag, so a call that
  # notices is an error. docs/cuda.md explains the numbers and the order.
  compare_with_cuda cuda_runtime.h
  assert [ "${compared[1]}" -gt 250 ]
  assert_equal "$(sort <<<"$output")" "$(printf '%s\n' \
    'foreign '{cudaStreamGetDevice,cudaMemLocationTypeNone,CUDA_R_{8F_UE8M0,6F_E2M3,6F_E3M2,4F_E2M1}} \
    'signature cuda'{ExternalMemoryGetMapped{Buffer,MipmappedArray},ImportExternal{Memory,Semaphore}} \
    'signature cuda'{GraphExecMemcpyNodeSetParams,LaunchCooperativeKernelMultiDevice,Memcpy3DPeer{,Async}} \
    'numbers cuda'{Error,FuncAttribute,DeviceAttr,DeviceP2PAttr,GraphNodeType,SurfaceBoundaryMode} \
    'merged cudaDevAttrMaxSharedMemoryPerBlock cudaDevAttrMaxSharedMemoryPerBlockOptin' \
    'order cuda'{AccessPolicyWindow,FuncAttributes,KernelNodeParams} 'size sizeof(cudaDeviceProp::reserved)' | sort)"

  compare_with_cuda cuda.h
  assert [ "${compared[1]}" -gt 60 ]
  assert_output "$(printf 'numbers CU%s_attribute_enum\n' device function)"

  compare_with_cuda nvrtc.h
  assert [ "${compared[1]}" -gt 10 ]
  assert_output ''

  compare_with_cuda math_constants.h
  assert [ "${compared[2]}" -gt 80 ]
  assert_output ''
}

@test "CUDA layer: a program with the libraries, CUB and Thrust builds, and CUB's warps have 32 lanes" {
  write k.cu '#include <cublas_v2.h>' '#include <cufft.h>' '#include <curand_kernel.h>' '#include <cusparse.h>' \
    '#include <cub/cub.cuh>' '#include <thrust/execution_policy.h>' '#include <thrust/fill.h>' 'using namespace cub;' \
    'static_assert(std::is_same<WarpScan<int>, WarpScan<int, 32>>::value, "");' \
    '__global__ void k(float4 *p, curandStatePhilox4_32_10_t *state) { *p = curand_uniform4(state); }' \
    'int use(cublasHandle_t blas, cufftHandle plan, cusparseHandle_t sparse, float2 *p) {' \
    'thrust::fill(thrust::cuda::par, p, p + 8, float2{1, 0});' \
    'long long size = 8; size_t bytes; __half *h = 0; cublasOperation_t n = CUBLAS_OP_N;' \
    'cufftXtMakePlanMany(plan, 1, &size, 0, 1, 1, CUDA_C_32F, 0, 1, 1, CUDA_C_32F, 1, &bytes, CUDA_C_32F);' \
    'cublasHgemmBatched(blas, n, n, 1, 1, 1, h, &h, 1, &h, 1, h, &h, 1, 1);' \
    'cublasHgemmStridedBatched(blas, n, n, 1, 1, 1, h, h, 1, 1, h, 1, 1, h, h, 1, 1, 1);' \
    'return cublasCscal(blas, 8, p, p, 1) || cufftExecC2C(plan, p, p, CUFFT_INVERSE) || cusparseDestroy(sparse); }'
  under_run --cuda nvcc -c k.cu
  run -0 nm -u k.o
  for name in hipblas{Cscal,HgemmBatched,HgemmStridedBatched} hipfft{ExecC2C,XtMakePlanMany} hipsparseDestroy; do assert_output --partial "$name"; done
}

@test "CUDA layer: a surface takes the boundary modes that the GPU can serve" {
  write k.cu '__global__ void k(cudaSurfaceObject_t s, unsigned x) {' \
    'surf2Dwrite(surf1Dread<float>(s, x, cudaBoundaryModeZero), s, x, x, MODE);' \
    'surf3Dwrite(surf2Dread<float4>(s, 0, 0, cudaBoundaryModeTrap), s, 0, 0, 0, cudaBoundaryModeTrap); }'
  export HIPSHIM_ARCH=gfx1100
  run -0 under_run --cuda nvcc --cuda-device-only -S -DMODE=cudaBoundaryModeTrap k.cu
  assert_equal "$(grep -c image_store k.s)" 2
  run -1 under_run --cuda nvcc --cuda-device-only -fsyntax-only -DMODE=cudaBoundaryModeClamp k.cu
  assert_output --partial "undeclared identifier 'cudaBoundaryModeClamp'"
}

@test "CUDA layer: a kernel that NVRTC compiles has CUDA's model too" {
  use_toolchain sid
  write main.cpp '#include <nvrtc.h>' 'int main(int, char **arguments) { nvrtcProgram program;' \
    'const char *options[] = {"-arch=sm_80", "--offload-arch=gfx942"};' \
    'return nvrtcCreateProgram(&program, arguments[1], "k.cu", 0, 0, 0) || nvrtcCompileProgram(program, 2, options); }'
  under_run --cuda nvcc main.cpp -lnvrtc -o main
  kernel='__global__ void k(int *p) { static_assert(warpSize == LANES && __CUDA_ARCH__, ""); *p = __ballot_sync(~0u, *p); }'
  run -0 bare ./main "${kernel/LANES/32}"
  run -1 bare ./main "${kernel/LANES/64}"
}
