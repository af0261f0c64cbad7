__constant__ int threads_constant[4];
__device__ int threads_global;
__managed__ int threads_managed;
extern __shared__ int threads_dynamic[];

__launch_bounds__(256, 2) __global__ void bounded(char *out)
{
    threads_dynamic[threadIdx.x] = threads_constant[blockIdx.y] + threads_global + threads_managed;
    __syncthreads();
    __threadfence_block();
    __threadfence();
    __threadfence_system();
    keep(out, threads_dynamic[blockDim.z], unsigned(gridDim.x), __ldg(out), __smid());
}

hipError_t launch(char *out, hipStream_t stream)
{
    bounded<<<1, 64, 256, stream>>>(out);
    hipLaunchKernelGGL(bounded, 1, 64, 256, stream, out);
    return hipMemcpyToSymbol(HIP_SYMBOL(threads_global), out, sizeof(int));
}
