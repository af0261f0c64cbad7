// Cooperative groups: tiles, groups of the lanes that are active, and a solver that synchronises its grid.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "common.h"

namespace cg = cooperative_groups;

__global__ void centre_rows(float *matrix, int rows, int columns)
{
    const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
    const int row = blockIdx.x * warp.meta_group_size() + warp.meta_group_rank();
    if (row >= rows)
        return;
    float *values = matrix + row * columns, sum = 0, most = 0;
    for (int i = warp.thread_rank(); i < columns; i += warp.size()) {
        sum += values[i];
        most = fmaxf(most, fabsf(values[i]));
    }
    sum = cg::reduce(warp, sum, cg::plus<float>());
    most = cg::reduce(warp, most, cg::greater<float>());
    for (int i = warp.thread_rank(); i < columns; i += warp.size())
        values[i] = (values[i] - sum / columns) / most;
}

__device__ int sum_through_memory(cg::thread_group group, int *cells, int value)
{
    const int rank = group.thread_rank();
    for (int half = group.size() / 2; half; half /= 2) {
        cells[rank] = value;
        group.sync();
        if (rank < half)
            value += cells[rank + half];
        group.sync();
    }
    return rank == 0 ? value : 0;
}

__global__ void use_tiles(int4 *results)
{
    extern __shared__ int cells[];
    const cg::thread_block block = cg::this_thread_block();
    const int rank = block.thread_rank(), value = noise(rank) % 100;
    const auto eight = cg::tiled_partition<8>(cg::tiled_partition<32>(block));
    int4 result;
    result.x = sum_through_memory(block, cells, value);
    result.x += sum_through_memory(cg::tiled_partition(block, 16), cells + rank / 16 * 16, value);
    result.y = cg::exclusive_scan(eight, value) + 1000 * eight.meta_group_rank();
    result.z = eight.ballot(value & 1) << 8 | eight.shfl(value, 7 - eight.thread_rank());
    result.w = eight.any(value > 95) + 2 * eight.all(value > 10) + 4 * eight.shfl_xor(value, 3);
    results[rank] = result;
}

__global__ void use_partitions(int2 *results, int *tickets)
{
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const int value = noise(threadIdx.x) % 100;
    const cg::coalesced_group same = cg::labeled_partition(warp, value % 5);
    results[threadIdx.x].x = cg::reduce(same, value, cg::plus<int>()) << 8 | same.thread_rank();
    const cg::coalesced_group side = cg::binary_partition(warp, value < 30);
    results[threadIdx.x].y = cg::inclusive_scan(side, value) << 8 | side.size();
    if (value % 3 == 0) {
        const cg::coalesced_group active = cg::coalesced_threads();
        int first = 0;
        if (active.thread_rank() == 0)
            first = atomicAdd(tickets, active.size());
        tickets[1 + active.shfl(first, 0) + active.thread_rank()] = 1;
    }
}

__global__ void diffuse(float *heat, float *next, int count, int steps)
{
    const cg::grid_group grid = cg::this_grid();
    for (int step = 0; step < steps; step++) {
        for (int i = grid.thread_rank(); i < count; i += grid.size())
            next[i] = (heat[(i + 131) % count] + 2 * heat[i] + heat[(i + count - 1) % count]) / 4;
        grid.sync();
        float *const old = heat;
        heat = next;
        next = old;
    }
}

int main()
{
    DeviceArray<float> matrix(11 * 70, real_noise);
    centre_rows<<<4, 96>>>(matrix.get(), 11, 70);
    printf("centred: %.6f, digest %08x\n", matrix.download()[0], digest(matrix));

    DeviceArray<int4> of_tiles(128);
    use_tiles<<<1, dim3(16, 8), 128 * sizeof(int)>>>(of_tiles.get());
    const int4 sample = of_tiles.download()[48];
    printf("tiles: %d %d %x %d, digest %08x\n", sample.x, sample.y, sample.z, sample.w, digest(of_tiles));

    DeviceArray<int2> of_partitions(96);
    DeviceArray<int> tickets(97);
    use_partitions<<<1, 96>>>(of_partitions.get(), tickets.get());
    printf("partitions: digest %08x; %d tickets, digest %08x\n", digest(of_partitions), *tickets.download(),
           digest(tickets));

    int count = 500, steps = 6, can_cooperate;
    CHECK(cudaDeviceGetAttribute(&can_cooperate, cudaDevAttrCooperativeLaunch, 0));
    DeviceArray<float> heat(count, real_noise), spare(count);
    float *first = heat.get(), *second = spare.get();
    void *arguments[] = {&first, &second, &count, &steps};
    CHECK(cudaLaunchCooperativeKernel(reinterpret_cast<void *>(diffuse), 6, 96, arguments));
    printf("cooperative %d: %.6f, digest %08x\n", can_cooperate, heat.download()[0], digest(heat));
}
