// Kernels that divide their work by warpSize, while the host sizes the grid with a literal 32. They have no
// warp function, so with a warpSize of 64 they would compile, and then run over the ends of their arrays.
#include "common.h"

// A block owns one column for each lane, and its warps share the rows.
__global__ void add_columns(const float *matrix, int rows, int columns, float *totals)
{
    extern __shared__ float partial[];
    const int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize, warps = blockDim.x / warpSize;
    const int column = blockIdx.x * warpSize + lane;
    const int share = (rows + warps - 1) / warps, end = min(rows, (warp + 1) * share);
    float sum = 0;
    for (int row = warp * share; row < end; row++)
        sum += matrix[row * columns + column];
    partial[threadIdx.x] = sum;
    for (int half = warps / 2; half; half /= 2) {
        __syncthreads();
        if (warp < half)
            partial[threadIdx.x] += partial[threadIdx.x + half * warpSize];
    }
    if (warp == 0)
        totals[column] += partial[lane];
}

// A warp owns a row, and each of its lanes writes one of the row's 32 maxima.
__global__ void fold_rows(const float *matrix, int rows, int columns, float *maxima)
{
    const int row = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize, lane = threadIdx.x & (warpSize - 1);
    if (row >= rows)
        return;
    float most = -INFINITY;
    for (int column = lane; column < columns; column += warpSize)
        most = fmaxf(most, matrix[row * columns + column]);
    maxima[row * 32 + lane] = most;
}

int main()
{
    const int rows = 75, columns = 96;
    DeviceArray<float> matrix(rows * columns, real_noise);
    for (int threads : {32, 64, 256, 1024}) {
        DeviceArray<float> totals(columns, [](int i) { return i; });
        add_columns<<<columns / 32, threads, threads * sizeof(float)>>>(matrix.get(), rows, columns,
                                                                        totals.get());
        const float *result = totals.download();
        printf("%4d threads: %.6f %.6f %.6f, digest %08x\n", threads, result[0], result[32],
               result[columns - 1], digest(totals));
    }
    DeviceArray<float> maxima(rows * 32);
    fold_rows<<<(rows * 32 + 95) / 96, 96>>>(matrix.get(), rows, columns, maxima.get());
    printf("maxima: digest %08x\n", digest(maxima));
}
