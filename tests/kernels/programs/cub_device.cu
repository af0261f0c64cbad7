// CUB's algorithms for a whole device, each called twice: for the size of its scratch memory, and to work.
#include <cub/cub.cuh>

#include "common.h"

#define WITH_SCRATCH(algorithm, ...)                                                                         \
    do {                                                                                                     \
        size_t size = 0;                                                                                     \
        CHECK(algorithm(nullptr, size, __VA_ARGS__));                                                        \
        DeviceArray<char> scratch(size);                                                                     \
        CHECK(algorithm(scratch.get(), size, __VA_ARGS__));                                                  \
    } while (0)

struct IsSmall {
    __host__ __device__ bool operator()(int value) const
    {
        return value < 20;
    }
};

int main()
{
    const int count = 6000, segments = 7;
    DeviceArray<int> values(count, [](int i) { return noise(i) % 100; }), results(count), one(1);
    WITH_SCRATCH(cub::DeviceReduce::Sum, values.get(), one.get(), count);
    printf("sum %d\n", *one.download());
    WITH_SCRATCH(cub::DeviceScan::ExclusiveSum, values.get(), results.get(), count);
    printf("scan: digest %08x\n", digest(results));
    WITH_SCRATCH(cub::DeviceSelect::If, values.get(), results.get(), one.get(), count, IsSmall());
    const int selected = *one.download();
    printf("selected %d, digest %08x\n", selected, digest(results.download(), selected * sizeof(int)));
    DeviceArray<int> starts(segments + 1, [](int i) { return i * i * 100; }), sums(segments);
    WITH_SCRATCH(cub::DeviceSegmentedReduce::Sum, values.get(), sums.get(), segments, starts.get(),
                 starts.get() + 1);
    printf("segments: digest %08x\n", digest(sums));
}
