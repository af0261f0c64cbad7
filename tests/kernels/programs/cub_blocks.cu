// CUB within warps and blocks, with the defaults that mean 32 lanes.
#include <cub/cub.cuh>

#include "common.h"

constexpr int THREADS = 128, WARPS = THREADS / 32, ITEMS = 3, TILE = THREADS * ITEMS;

struct Larger {
    __device__ int operator()(int a, int b) const
    {
        return a > b ? a : b;
    }
};

__global__ void in_warps(const int *values, int4 *results)
{
    using Reduce = cub::WarpReduce<int>;
    using Scan = cub::WarpScan<int>;
    using Eighths = cub::WarpScan<int, 8>;
    __shared__ Reduce::TempStorage for_reduce[WARPS];
    __shared__ Scan::TempStorage for_scan[WARPS];
    __shared__ Eighths::TempStorage for_eighths[THREADS / 8];
    const int warp = threadIdx.x / 32, value = values[threadIdx.x];
    int4 result;
    const int sum = Reduce(for_reduce[warp]).Sum(value);
    __syncwarp();
    const int most = Reduce(for_reduce[warp]).Reduce(value, Larger(), 5 + warp);
    result.x = threadIdx.x % 32 ? 0 : sum * 1000 + most;
    Scan(for_scan[warp]).ExclusiveSum(value, result.y, result.z);
    __syncwarp();
    result.z += Scan(for_scan[warp]).Broadcast(value, 17);
    Eighths(for_eighths[threadIdx.x / 8]).InclusiveScan(value, result.w, Larger());
    results[threadIdx.x] = result;
}

struct RunningTotal {
    int total;
    __device__ int operator()(int of_tile)
    {
        total += of_tile;
        return total - of_tile;
    }
};

__global__ void scan_tiles(const int *values, int count, int *sums)
{
    using Load = cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Scan = cub::BlockScan<int, THREADS>;
    using Store = cub::BlockStore<int, THREADS, ITEMS, cub::BLOCK_STORE_WARP_TRANSPOSE>;
    __shared__ union {
        Load::TempStorage load;
        Scan::TempStorage scan;
        Store::TempStorage store;
    } storage;
    RunningTotal running = {0};
    for (int first = 0; first < count; first += TILE) {
        int items[ITEMS];
        Load(storage.load).Load(values + first, items, min(TILE, count - first), 0);
        __syncthreads();
        Scan(storage.scan).ExclusiveSum(items, items, running);
        __syncthreads();
        Store(storage.store).Store(sums + first, items, min(TILE, count - first));
        __syncthreads();
    }
}

// Its three warps are no whole number of wavefronts.
__global__ void sort_and_sum(const int *values, int *sorted, int *sum)
{
    using Sort = cub::BlockRadixSort<int, 96, ITEMS>;
    using Reduce = cub::BlockReduce<int, 96>;
    __shared__ Sort::TempStorage for_sort;
    __shared__ Reduce::TempStorage for_reduce;
    int items[ITEMS];
    cub::LoadDirectBlocked(threadIdx.x, values, items);
    Sort(for_sort).SortBlockedToStriped(items, 0, 10);
    cub::StoreDirectStriped<96>(threadIdx.x, sorted, items);
    const int total = Reduce(for_reduce).Sum(items);
    if (threadIdx.x == 0)
        *sum = total;
}

int main()
{
    const int count = 1000;
    DeviceArray<int> values(count, [](int i) { return noise(i) % 1000; });
    DeviceArray<int4> results(THREADS);
    in_warps<<<1, THREADS>>>(values.get(), results.get());
    for (int thread : {0, 32, 63, 96}) {
        const int4 result = results.download()[thread];
        printf("thread %d: %d %d %d %d\n", thread, result.x, result.y, result.z, result.w);
    }
    printf("warps: digest %08x\n", digest(results));
    DeviceArray<int> sums(count), sorted(96 * ITEMS), sum(1);
    scan_tiles<<<1, THREADS>>>(values.get(), count, sums.get());
    printf("scan: %d, digest %08x\n", sums.download()[count - 1], digest(sums));
    sort_and_sum<<<1, 96>>>(values.get(), sorted.get(), sum.get());
    printf("sum %d, sorted digest %08x\n", *sum.download(), digest(sorted));
}
