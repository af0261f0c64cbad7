// Votes and matches: a stable filter, a queue with one atomic for each warp, and a radix sort within warps.
#include "common.h"

__device__ unsigned lanes_below()
{
    return (1u << threadIdx.x % 32) - 1;
}

__global__ void keep_multiples(const int *values, int count, int factor, int *kept, int *kept_count)
{
    __shared__ int counts[8];
    const int warp = threadIdx.x / 32;
    int start = 0;
    for (int first = 0; first < count; first += blockDim.x) {
        const int i = first + threadIdx.x;
        const bool keeps = i < count && values[i] % factor == 0;
        const unsigned keepers = __ballot_sync(FULL_MASK, keeps);
        if (threadIdx.x % 32 == 0)
            counts[warp] = __popc(keepers);
        const int total = __syncthreads_count(keeps);
        int place = start + __popc(keepers & lanes_below());
        for (int earlier = 0; earlier < warp; earlier++)
            place += counts[earlier];
        if (keeps)
            kept[place] = values[i];
        start += total;
        __syncthreads();
    }
    if (threadIdx.x == 0)
        *kept_count = start;
}

__device__ int take_place(int *counter)
{
    const unsigned active = __activemask();
    const int leader = __ffs(active) - 1;
    int first;
    if (threadIdx.x % 32 == leader)
        first = atomicAdd(counter, __popc(active));
    return __shfl_sync(active, first, leader) + __popc(active & lanes_below());
}

__global__ void queue_odd(const int *values, int count, int *queue, int *length)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && values[i] & 1)
        queue[take_place(length)] = values[i];
}

__global__ void count_digits(const int *values, int count, int *counts)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned inside = __ballot_sync(FULL_MASK, i < count);
    if (i >= count)
        return;
    const unsigned peers = __match_any_sync(inside, values[i] % 10);
    if (!(peers & lanes_below()))
        atomicAdd(&counts[values[i] % 10], __popc(peers));
}

// The warps need different numbers of rounds.
__global__ void sort_warps(const int *values, int *sorted, int *rounds)
{
    __shared__ int cells[5][32];
    const int lane = threadIdx.x, warp = threadIdx.y;
    int value = values[warp * 32 + lane] >> 2 * warp, bit = 0;
    for (; __any_sync(FULL_MASK, value >> bit); bit++) {
        const bool is_set = value >> bit & 1;
        const unsigned set = __ballot_sync(FULL_MASK, is_set);
        cells[warp][is_set ? __popc(~set) + __popc(set & lanes_below()) : __popc(~set & lanes_below())] =
            value;
        __syncwarp();
        value = cells[warp][lane];
        __syncwarp();
    }
    sorted[warp * 32 + lane] = value;
    const bool is_sorted = __all_sync(FULL_MASK, __shfl_up_sync(FULL_MASK, value, 1) <= value);
    const bool are_all_sorted = __syncthreads_and(is_sorted);
    if (lane == 31)
        rounds[warp] = are_all_sorted ? bit : -1;
}

int main()
{
    const int count = 777;
    DeviceArray<int> values(count, [](int i) { return noise(i) % 5000; });

    DeviceArray<int> kept(count), kept_count(1);
    keep_multiples<<<1, 224>>>(values.get(), count, 3, kept.get(), kept_count.get());
    printf("kept %d, digest %08x\n", *kept_count.download(), digest(kept));

    DeviceArray<int> queue(count), length(1);
    queue_odd<<<(count + 127) / 128, 128>>>(values.get(), count, queue.get(), length.get());
    const int *queued = queue.download();
    unsigned in_any_order = 0;
    for (int i = 0; i < count; i++)
        in_any_order += noise(queued[i]);
    printf("queued %d, sum %08x\n", *length.download(), in_any_order);

    DeviceArray<int> counts(10);
    count_digits<<<(count + 95) / 96, 96>>>(values.get(), count, counts.get());
    printf("digits:");
    for (int digit = 0; digit < 10; digit++)
        printf(" %d", counts.download()[digit]);

    DeviceArray<int> sorted(160), rounds(5);
    sort_warps<<<1, dim3(32, 5)>>>(values.get(), sorted.get(), rounds.get());
    const int *taken = rounds.download();
    printf("\nsorted in %d %d %d %d %d rounds, digest %08x\n", taken[0], taken[1], taken[2], taken[3],
           taken[4], digest(sorted));
}
