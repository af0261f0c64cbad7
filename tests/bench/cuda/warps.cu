// Sums the rows of a matrix of halves, a warp to a row.
#include <cuda_runtime.h>

#include <cuda_fp16.h>

__global__ void sum_rows(const __half *matrix, int width, float *sums)
{
    float sum = 0;
    for (int column = threadIdx.x; column < width; column += 32)
        sum += __half2float(matrix[threadIdx.y * width + column]);
    for (int distance = 16; distance; distance /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, distance, 32);
#if __CUDA_ARCH__ >= 600
    if (threadIdx.x == 0)
        atomicAdd(&sums[threadIdx.y], sum);
#endif
}
