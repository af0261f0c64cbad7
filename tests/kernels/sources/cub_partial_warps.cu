// CUB's warps whose size is no power of two, in both halves of a wavefront. It prints each wrong result.
#include <cub/cub.cuh>

#define EXPECT(actual, expected)                                                                             \
    if ((actual) != (expected))                                                                              \
    printf("line %d, %d lanes, thread %d\n", __LINE__, Lanes, (int)threadIdx.x)

template <int Lanes> __global__ void check()
{
    using Reduce = cub::WarpReduce<int, Lanes>;
    using Scan = cub::WarpScan<int, Lanes>;
    __shared__ typename Reduce::TempStorage for_reduce[2];
    __shared__ typename Scan::TempStorage for_scan[2];
    const int warp = threadIdx.x / 32, lane = threadIdx.x % 32, item = warp + 1;
    if (lane >= Lanes)
        return;

    Reduce reduce(for_reduce[warp]);
    const int all = reduce.Sum(item), two = reduce.Sum(item, 2);
    const int from_head = reduce.HeadSegmentedSum(item, lane == 2);
    const int to_tail = reduce.TailSegmentedSum(item, lane == 1);
    if (lane == 0) {
        EXPECT(all, Lanes * item);
        EXPECT(two, 2 * item);
    }
    if (lane == 0 || lane == 2) {
        EXPECT(from_head, (lane ? Lanes - 2 : 2) * item);
        EXPECT(to_tail, from_head);
    }

    Scan scan(for_scan[warp]);
    int result, total;
    scan.InclusiveSum(item, result);
    EXPECT(result, (lane + 1) * item);
    scan.ExclusiveSum(item, result, total);
    EXPECT(result, lane * item);
    EXPECT(total, Lanes * item);
    scan.ExclusiveScan(item, result, 100, cub::Sum(), total);
    EXPECT(result, 100 + lane * item);
    EXPECT(total, Lanes * item);
    scan.InclusiveScan(lane, result, cub::Max(), total);
    EXPECT(total, Lanes - 1);
    EXPECT(scan.Broadcast(threadIdx.x, 1), warp * 32 + 1);
}

int main()
{
    check<3><<<1, 64>>>();
    check<24><<<1, 64>>>();
    printf("done %d\n", cudaDeviceSynchronize());
}
