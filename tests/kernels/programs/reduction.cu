// Reductions and a scan, as templates over the type and the block's size.
#include "common.h"

struct Plus {
    template <class Value> __device__ Value operator()(Value a, Value b) const
    {
        return a + b;
    }
};

struct Larger {
    template <class Value> __device__ Value operator()(Value a, Value b) const
    {
        return max(a, b);
    }
};

template <class Value, class Operation> __device__ Value reduce_warp(Value value, Operation operation)
{
    for (int distance = warpSize / 2; distance; distance /= 2)
        value = operation(value, __shfl_down_sync(FULL_MASK, value, distance));
    return value;
}

template <class Value, class Operation> __device__ Value reduce_block(Value value, Operation operation)
{
    __shared__ Value of_warps[32];
    const int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
    value = reduce_warp(value, operation);
    if (lane == 0)
        of_warps[warp] = value;
    __syncthreads();
    if (warp == 0)
        value = reduce_warp(lane < blockDim.x / warpSize ? of_warps[lane] : Value(0), operation);
    __syncthreads();
    return value;
}

__device__ unsigned blocks_done;

// The block that ends last combines the others' results.
template <class Value, class Operation>
__global__ void reduce_grid(const Value *values, int count, volatile Value *results, Operation operation)
{
    __shared__ bool is_last;
    Value value = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        value = operation(value, values[i]);
    value = reduce_block(value, operation);
    if (threadIdx.x == 0) {
        results[blockIdx.x] = value;
        __threadfence();
        is_last = atomicInc(&blocks_done, gridDim.x - 1) == gridDim.x - 1;
    }
    __syncthreads();
    if (!is_last)
        return;
    value = reduce_block<Value>(threadIdx.x < gridDim.x ? results[threadIdx.x] : 0, operation);
    if (threadIdx.x == 0)
        results[0] = value;
}

template <int Threads> __global__ void __launch_bounds__(Threads) sum_in_shared(const int *values, int *sums)
{
    extern __shared__ int cells[];
    const int thread = threadIdx.x;
    cells[thread] = values[blockIdx.x * Threads + thread];
    __syncthreads();
#pragma unroll
    for (int half = Threads / 2; half >= 32; half /= 2) {
        if (thread < half)
            cells[thread] += cells[thread + half];
        __syncthreads();
    }
    if (thread >= 32)
        return;
#if __CUDA_ARCH__ >= 800
    const int sum = __reduce_add_sync(FULL_MASK, cells[thread]);
#else
    const int sum = reduce_warp(cells[thread], Plus());
#endif
    if (thread == 0)
        sums[blockIdx.x] = sum;
}

__device__ int scan_warp(int value)
{
    for (int distance = 1; distance < warpSize; distance *= 2) {
        const int earlier = __shfl_up_sync(FULL_MASK, value, distance);
        if (threadIdx.x % warpSize >= distance)
            value += earlier;
    }
    return value;
}

__global__ void scan_block(int *values)
{
    __shared__ int totals[32];
    const int lane = threadIdx.x & 31, warp = threadIdx.x >> 5;
    const int value = scan_warp(values[threadIdx.x]);
    if (lane == warpSize - 1)
        totals[warp] = value;
    __syncthreads();
    if (warp == 0)
        totals[lane] = scan_warp(lane < blockDim.x / 32 ? totals[lane] : 0);
    __syncthreads();
    values[threadIdx.x] = value + (warp ? totals[warp - 1] : 0);
}

template <class Value, class Operation> static Value reduce(int blocks, int threads, Value scale)
{
    const int count = 3001;
    DeviceArray<Value> values(count, [=](int i) { return Value(real_noise(i) * scale); }), results(blocks);
    reduce_grid<Value><<<blocks, threads>>>(values.get(), count, results.get(), Operation());
    return results.download()[0];
}

int main()
{
    printf("float sum %a\n", reduce<float, Plus>(7, 96, 1));
    printf("double sum %a\n", reduce<double, Plus>(3, 256, 1 / 3.0));
    printf("long maximum %lld\n", reduce<long long, Larger>(5, 160, 1LL << 50));

    DeviceArray<int> values(512, [](int i) { return noise(i) % 1000; }), sums(8);
    sum_in_shared<256><<<2, 256, 256 * sizeof(int)>>>(values.get(), sums.get());
    printf("blocks of 256: %d %d\n", sums.download()[0], sums.download()[1]);
    sum_in_shared<64><<<8, 64, 64 * sizeof(int)>>>(values.get(), sums.get());
    printf("blocks of 64: digest %08x\n", digest(sums));
    scan_block<<<1, 480>>>(values.get());
    printf("scan: %d, digest %08x\n", values.download()[479], digest(values));
}
