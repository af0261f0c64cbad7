// Sums in which the initial value, the items and the output have different types.
#include <cub/cub.cuh>
#if __has_include(<thrust/reduce.h>)
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#endif

template <class Item> Item *filled(Item item)
{
    Item *items;
    cudaMallocManaged(&items, 600 * sizeof item);
    std::fill_n(items, 600, item);
    return items;
}

#define PRINT(result, algorithm, ...)                                                                        \
    algorithm(nullptr, size, __VA_ARGS__);                                                                   \
    cudaMalloc(&scratch, size);                                                                              \
    algorithm(scratch, size, __VA_ARGS__);                                                                   \
    cudaDeviceSynchronize();                                                                                 \
    printf("%g ", (double)result)

int main()
{
    size_t size;
    void *scratch;
    float *in = filled(0.5f), *out = filled(0.f);
    int *ones = filled(1), *sum = filled(0), *bounds = filled(0);
    bounds[1] = 600;
    const auto add = [] __device__(auto a, auto b) { return a + b; };
    PRINT(out[599], cub::DeviceScan::ExclusiveScan, in, out, add, 0, 600);
    PRINT(out[599], cub::DeviceScan::ExclusiveScan, in, out, cub::Sum(), cub::FutureValue<int>(ones), 600);
    PRINT(out[599], cub::DeviceScan::ExclusiveScanByKey, ones, in, out, cub::Sum(), 2, 600);
    PRINT(*sum, cub::DeviceSegmentedReduce::Sum, in, sum, 1, bounds, bounds + 1);
    PRINT(in[599], cub::DeviceScan::ExclusiveScan, in, add, 0, 600);
#if __has_include(<thrust/reduce.h>)
    int *large = filled(1000000000);
    printf("%lld", thrust::reduce(thrust::device, large, large + 600, 0LL, thrust::plus<>()));
#endif
}
