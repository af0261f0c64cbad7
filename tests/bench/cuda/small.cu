// A whole program with one kernel, so that nearly all of the time goes to the headers.
#include <cuda_runtime.h>

__global__ void scale(float *values, float factor)
{
    values[blockIdx.x * blockDim.x + threadIdx.x] *= factor;
}

int main()
{
    float *values;
    if (cudaMalloc(&values, 256 * sizeof *values) != cudaSuccess)
        return 1;
    scale<<<1, 256>>>(values, 2);
    return cudaDeviceSynchronize() != cudaSuccess;
}
