// Parts of a network in half and bfloat16: a normalisation, packed arithmetic, atomics and quantisation.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "common.h"

constexpr int ROWS = 6, COLUMNS = 128;

template <class Real> struct alignas(8) Packed {
    Real items[4];
};

template <class Real> __global__ void normalise(const Real *input, const Real *gains, Real *output)
{
    const int row = blockIdx.x * blockDim.y + threadIdx.y, lane = threadIdx.x;
    Packed<Real> packed = reinterpret_cast<const Packed<Real> *>(input + row * COLUMNS)[lane];
    float squares = 0;
    for (const Real item : packed.items)
        squares += float(item) * float(item);
    for (int bit = 16; bit; bit >>= 1)
        squares += __shfl_xor_sync(FULL_MASK, squares, bit);
    const float scale = 1 / sqrtf(squares / COLUMNS + 1e-5f);
    for (int i = 0; i < 4; i++)
        packed.items[i] = Real(float(packed.items[i]) * scale) * gains[lane * 4 + i];
    reinterpret_cast<Packed<Real> *>(output + row * COLUMNS)[lane] = packed;
}

template <class Pair> __global__ void dot_rows(const Pair *matrix, const Pair *vector, float2 *results)
{
    const int row = threadIdx.x / warpSize, lane = threadIdx.x % warpSize;
    const Pair *items = matrix + row * COLUMNS / 2;
    Pair sum = __hfma2(items[lane], vector[lane], __hmul2(items[lane + 32], vector[lane + 32]));
    Pair most = __habs2(items[lane]);
    for (int distance = warpSize / 2; distance; distance /= 2) {
        sum = __hadd2(sum, __shfl_down_sync(FULL_MASK, sum, distance));
        most = __hmax2(most, __shfl_xor_sync(FULL_MASK, most, distance));
    }
    if (lane == 0)
        results[row] = make_float2(__low2float(sum) + __high2float(sum), __hmax(most.x, most.y));
}

// The sums are small integers, so their order does not matter.
template <class Real> __global__ void count_signs(const Real *values, Real *counts)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&counts[i % 7], __hgt(values[i], Real(0.0f)) ? Real(1.0f) : __hneg(Real(1.0f)));
}

__global__ void quantise(const __half2 *values, int *products)
{
    const float2 low = __half22float2(values[2 * threadIdx.x]),
                 high = __half22float2(values[2 * threadIdx.x + 1]);
    const char4 bytes = make_char4(__float2int_rn(low.x * 127), __float2int_rd(low.y * 127),
                                   __float2int_ru(high.x * 127), __half2int_rz(__float2half(high.y * 127)));
    int word;
    memcpy(&word, &bytes, sizeof word);
    products[threadIdx.x] = __dp4a(word, int(__byte_perm(word, 0x7f80, 0x4503)), int(threadIdx.x));
}

template <class Real, class Pair> static void run(const char *name)
{
    DeviceArray<Real> input(ROWS * COLUMNS, [](int i) { return Real(real_noise(i)); });
    DeviceArray<Real> gains(COLUMNS, [](int i) { return Real(1 + real_noise(~i) / 4); }),
        output(ROWS * COLUMNS);
    normalise<<<ROWS / 3, dim3(32, 3)>>>(input.get(), gains.get(), output.get());
    printf("%s: normalised %g, digest %08x\n", name, float(output.download()[5]), digest(output));

    DeviceArray<float2> dots(ROWS);
    dot_rows<<<1, ROWS * 32>>>(reinterpret_cast<Pair *>(output.get()), reinterpret_cast<Pair *>(gains.get()),
                               dots.get());
    printf("%s: dot %g, largest %g, digest %08x\n", name, dots.download()[1].x, dots.download()[1].y,
           digest(dots));

    DeviceArray<Real> counts(8);
    count_signs<<<ROWS, COLUMNS>>>(input.get(), counts.get());
    printf("%s: signs", name);
    for (int i = 0; i < 8; i++)
        printf(" %g", float(counts.download()[i]));
    printf("\n");
}

int main()
{
    run<__half, __half2>("half");
    run<__nv_bfloat16, __nv_bfloat162>("bfloat16");
    DeviceArray<__half2> values(128, [](int i) { return __floats2half2_rn(real_noise(i), real_noise(~i)); });
    DeviceArray<int> products(64);
    quantise<<<1, 64>>>(values.get(), products.get());
    printf("quantised: %d, digest %08x\n", products.download()[63], digest(products));
}
