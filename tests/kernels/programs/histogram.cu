// Atomics under contention: a histogram, statistics, and a hash table.
#include "common.h"

constexpr int BINS = 48, SLOTS = 256;
constexpr unsigned long long EMPTY = ~0ull;

struct Statistics {
    int least, most, countdown;
    unsigned any_bits, all_bits, parity, up, down;
    unsigned long long squares;
    float halves, largest;
    double quarters;
};

// CUDA has none for floats, so programs bring their own.
__device__ float atomicMax(float *address, float value)
{
    int *bits = reinterpret_cast<int *>(address), seen = *bits, expected;
    do {
        expected = seen;
        seen = atomicCAS(bits, expected, __float_as_int(fmaxf(value, __int_as_float(expected))));
    } while (seen != expected);
    return __int_as_float(seen);
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
#error "This GPU has no atomicAdd for doubles."
#endif

__global__ void count_values(const int *values, int count, unsigned *bins, Statistics *all)
{
    __shared__ unsigned own_bins[BINS];
    for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        own_bins[bin] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        const int value = values[i];
        atomicAdd_block(&own_bins[abs(value) % BINS], 1);
        atomicMin(&all->least, value);
        atomicMax(&all->most, value);
        atomicSub(&all->countdown, 3);
        atomicOr(&all->any_bits, 1u << abs(value) % 23);
        atomicAnd(&all->all_bits, ~(4u << abs(value) % 11));
        atomicXor(&all->parity, noise(value));
        atomicInc(&all->up, 96);
        atomicDec(&all->down, 96);
        atomicAdd(&all->squares, 1000003ull * value * value);
        atomicAdd(&all->halves, value / 2.0f);
        atomicAdd_system(&all->quarters, value / 4.0);
        atomicMax(&all->largest, real_noise(i));
    }
    __syncthreads();
    for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        atomicAdd(&bins[bin], own_bins[bin]);
}

__global__ void insert(const int *values, int count, unsigned long long *keys, int *repeats, int *is_full)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    const unsigned long long key = __umul64hi(abs(values[i]) % 150 + 1, 0x9e3779b97f4a7c15ull) << 33 | 5;
    for (unsigned tries = 0, slot = noise(key >> 33); tries < SLOTS; tries++, slot++) {
        const unsigned long long found = atomicCAS(&keys[slot % SLOTS], EMPTY, key);
        if (found == EMPTY || found == key) {
            atomicAdd(&repeats[slot % SLOTS], 1);
            return;
        }
    }
    atomicExch(is_full, 1);
}

int main()
{
    const int count = 1500;
    DeviceArray<int> values(count, [](int i) { return int(real_noise(i) * 2000); });
    DeviceArray<unsigned> bins(BINS);
    DeviceArray<Statistics> statistics(1, [](int) { return Statistics{0, 0, 0, 0, ~0u}; });
    count_values<<<5, 100>>>(values.get(), count, bins.get(), statistics.get());
    const Statistics all = *statistics.download();
    printf("bin 0 has %u, digest %08x\n", bins.download()[0], digest(bins));
    printf("from %d to %d, countdown %d, counters %u %u\n", all.least, all.most, all.countdown, all.up,
           all.down);
    printf("bits %08x %08x %08x\n", all.any_bits, all.all_bits, all.parity);
    printf("sums %llu %.2f %.2f, largest %a\n", all.squares, all.halves, all.quarters, all.largest);

    DeviceArray<unsigned long long> keys(SLOTS);
    DeviceArray<int> repeats(SLOTS), is_full(1);
    CHECK(cudaMemset(keys.get(), 0xff, keys.bytes()));
    insert<<<(count + 191) / 192, 192>>>(values.get(), count, keys.get(), repeats.get(), is_full.get());
    const unsigned long long *key = keys.download();
    const int *repeat = repeats.download();
    unsigned long long used = 0, weighted = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
        used += key[slot] != EMPTY;
        weighted += key[slot] * repeat[slot];
    }
    printf("%llu keys, weighted sum %llx, full %d\n", used, weighted, *is_full.download());
}
