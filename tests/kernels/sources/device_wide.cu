// A whole program: rocPRIM's scan, sort and reduce over many blocks, or CUB's on an NVIDIA GPU.
// It prints a hash of each result.
#include <cstdio>
#include <cstdlib>
#include <vector>

#ifdef __HIP__
#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/device/device_reduce.hpp>
#include <rocprim/device/device_scan.hpp>
#define RUNTIME(name) hip##name

// Small tiles give many blocks for few items, and short code.
using ScanConfig = rocprim::scan_config<128, 2, rocprim::block_load_method::block_load_direct,
                                        rocprim::block_store_method::block_store_direct,
                                        rocprim::block_scan_algorithm::using_warp_scan>;
using ReduceConfig = rocprim::reduce_config<128, 2, rocprim::block_reduce_algorithm::using_warp_reduce>;
// With no limit for a merge sort, it takes the sort that looks back at other blocks.
using Tile = rocprim::kernel_config<128, 2>;
using SortConfig = rocprim::radix_sort_config<Tile, rocprim::merge_sort_config<128, 128, 1, 128, 128, 1>,
                                              rocprim::radix_sort_onesweep_config<Tile, Tile, 4>, 0>;

#define SCAN(in, out) rocprim::inclusive_scan<ScanConfig>(storage, size, in, out, COUNT)
#define REDUCE(in, out) rocprim::reduce<ReduceConfig>(storage, size, in, out, COUNT)
#define SORT(in, out) rocprim::radix_sort_keys<SortConfig>(storage, size, in, out, COUNT)
#else
#include <cub/cub.cuh>
#define RUNTIME(name) cuda##name
#define SCAN(in, out) cub::DeviceScan::InclusiveSum(storage, size, in, out, COUNT)
#define REDUCE(in, out) cub::DeviceReduce::Sum(storage, size, in, out, COUNT)
#define SORT(in, out) cub::DeviceRadixSort::SortKeys(storage, size, in, out, COUNT)
#endif

// The last block is not full.
constexpr int COUNT = 3001;

static void check(int error)
{
    if (error) {
        fprintf(stderr, "error %d\n", error);
        exit(1);
    }
}

// The first call of ALGORITHM only asks how much storage it needs.
template <class T, class Algorithm> void print_result(const char *name, int result_count, Algorithm algorithm)
{
    std::vector<T> values(COUNT);
    unsigned long long noise = 1;
    for (T &value : values)
        value = static_cast<T>((noise = noise * 6364136223846793005 + 1442695040888963407) >> 7);
    T *in, *out;
    void *storage = nullptr;
    size_t size = 0;
    check(RUNTIME(Malloc)(&in, COUNT * sizeof(T)));
    check(RUNTIME(Malloc)(&out, result_count * sizeof(T)));
    check(RUNTIME(Memcpy)(in, values.data(), COUNT * sizeof(T), RUNTIME(MemcpyHostToDevice)));
    check(algorithm(storage, size, in, out));
    check(RUNTIME(Malloc)(&storage, size));
    check(algorithm(storage, size, in, out));
    values.resize(result_count);
    check(RUNTIME(Memcpy)(values.data(), out, result_count * sizeof(T), RUNTIME(MemcpyDeviceToHost)));
    unsigned long long hash = 0;
    for (T value : values)
        hash = (hash ^ hash >> 29 ^ value) * 0x100000001b3;
    printf("%s %llx\n", name, hash);
}

#define RUN(algorithm, T, result_count)                                                                      \
    print_result<T>(#algorithm " " #T, result_count,                                                         \
                    [](void *storage, size_t &size, T *in, T *out) { return algorithm(in, out); })

int main()
{
    // A scan keeps a value of 8 bytes and its flag in 16, unless the atomics are limited to 8.
    RUN(SCAN, long, COUNT);
    RUN(REDUCE, long, 1);
    RUN(SORT, short, COUNT);
}
