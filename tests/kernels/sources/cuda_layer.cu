// What the CUDA layer defines itself, where HIP has nothing or something else. Only nvcc compiles this file.
#include "table.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace cg = cooperative_groups;

// Writes each value to the next row.
struct Rows {
    unsigned *next;
    __device__ Rows(unsigned *out) : next(out + THREAD)
    {
    }
    __device__ Rows &operator<<(unsigned value)
    {
        *next = value;
        next += 128;
        return *this;
    }
};

// The bits of a NaN that arithmetic makes are not promised.
template <class Narrow> __device__ unsigned bits(Narrow value)
{
    return __hisnan(value) ? 0x7fff : bits_as<unsigned short>(value);
}

// clang-format off
#define CONVERSIONS(name, Narrow)                                                                            \
    KERNEL(name##_conversions)                                                                               \
    {                                                                                                        \
        const float x = bits_as<float>(IN(THREAD & 1 ? ROUNDING : THREAD & 2 ? SPECIAL : FINITE));           \
        const int number = (int)IN(NOISE) >> THREAD % 32;                                                    \
        const Narrow a = __ushort_as_##name(IN(THREAD & 1 ? HALVES_A : NOISE));                              \
        Rows(out) << bits(__float2##name(x)) << bits(__float2##name##_rz(x)) << bits(__float2##name##_rd(x)) \
            << bits(__float2##name##_ru(x)) << bits(__double2##name(x * 1.0000000001))                       \
            << bits(__int2##name##_rn(number)) << bits(__int2##name##_rd(number))                            \
            << bits(__ull2##name##_ru((unsigned long long)IN(NOISE) << THREAD % 33)) << bits(Narrow(number)) \
            << __##name##2int_rn(a) << __##name##2int_rd(a) << __##name##2uint_ru(a) << __##name##2short_rz(a) \
            << (int)a << (unsigned)(__##name##2ll_rn(a) >> 32);                                              \
    }                                                                                                        \
    KERNEL(name##_arithmetic)                                                                                \
    {                                                                                                        \
        const Narrow a = __ushort_as_##name(IN(THREAD & 1 ? HALVES_A : NOISE));                              \
        const Narrow b = __ushort_as_##name(IN(THREAD & 1 ? HALVES_B : MORE_NOISE));                         \
        const Narrow c = __ushort_as_##name(IN(NOISE) >> 16);                                                \
        const auto p = make_##name##2(a, b), q = make_##name##2(b, c);                                       \
        Rows(out) << bits(a + b) << bits(a * b) << bits(__hfma(a, b, c)) << bits(__hadd_sat(a, b))           \
            << bits(__hmax(a, b)) << bits(__hmin_nan(a, b)) << bits(__hadd_rn(__hmul(a, b), c))              \
            << bits(__hsub2(p, q).y) << bits(__hgeu2(p, q).x) << __hisinf(a) << bits(hrint(a))               \
            << (__hne(a, b) | __hneu(a, b) << 1 | __hltu(a, b) << 2 | (a != b) << 3 | __hbgeu2(p, q) << 4)   \
            << bits(__shfl_xor_sync(~0u, p, 17).y);                                                          \
    }
CONVERSIONS(half, __half)
CONVERSIONS(bfloat16, __nv_bfloat16)

#define PACKED(count)                                                                                        \
    KERNEL(packed_##count)                                                                                   \
    {                                                                                                        \
        const unsigned a = IN(BYTES_A), b = IN(BYTES_B);                                                     \
        Rows(out) << __vaddss##count(a, b) << __vsubus##count(a, b) << __vavgs##count(a, b)                  \
            << __vavgu##count(a, b) << __vhaddu##count(a, b) << __vabsdiffs##count(a, b)                     \
            << __vsads##count(a, b) << __vmaxs##count(a, b) << __vcmpltu##count(a, b) << __vsetges##count(a, b) \
            << __vabs##count(a) << __vabsss##count(a) << __vnegss##count(a);                                 \
    }
PACKED(2)
PACKED(4)

KERNEL(arithmetic)
{
    const unsigned a = IN(NOISE), b = IN(MORE_NOISE);
    const float x = bits_as<float>(IN(FINITE)), y = (int)a / 1e6f;
    const float4 one{1};
    const uint3 thread = threadIdx;
    Rows(out) << (__umul24(a, b) >> 1) << (__popc(a) - 16) / 2 << __ffs(a << 20) << __hadd((int)a, (int)b)
        << __urhadd(a, b) << __sad(a, b, 5) << __usad(a, b, 5) << min(a, (int)b)
        << bits_as<unsigned>(__fadd_rn(__fmul_rn(x, y), y)) << bits_as<unsigned>(__fsqrt_rn(fabsf(y)))
        << bits_as<unsigned>(__saturatef(bits_as<float>(IN(SPECIAL))))
        << (unsigned)(one.x + one.w) + 10 * alignof(double4) + 1000 * thread.x
        << (int)cuCimagf(cuCmulf(make_cuComplex(a % 99, 3), cuConjf(make_cuComplex(b % 99, 7))));
}

KERNEL(atomics)
{
    __shared__ unsigned counter, lowest;
    __shared__ int difference;
    __shared__ __half sums[2];
    counter = difference = 0, lowest = ~0u, sums[0] = sums[1] = __half(0);
    __syncthreads();
    atomicInc_block(&counter, 50), atomicMin_system(&lowest, IN(NOISE)), atomicSub(&difference, IN(SMALL));
    atomicAdd(&sums[THREAD % 3 == 0], __half(1));
    __syncthreads();
    Rows(out) << counter << lowest << difference << bits(sums[0]) << bits(sums[1]);
}

KERNEL(warps)
{
    Rows rows(out);
    rows << warpSize << (__CUDA_ARCH__ >= 800);
    if (IN(NOISE) % 3)
        rows << __activemask();
}

KERNEL(tiles)
{
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const auto tile = cg::tiled_partition<8>(warp);
    const cg::thread_group any = cg::tiled_partition(cg::this_thread_block(), 16);
    Rows(out) << warp.meta_group_rank() << tile.meta_group_rank() << tile.meta_group_size() << any.size()
        << any.thread_rank() << tile.ballot(IN(NOISE) & 1) << tile.match_any(IN(NOISE) % 3)
        << tile.shfl_down(IN(NOISE), 3) << cg::inclusive_scan(warp, IN(NOISE)) << cg::exclusive_scan(tile, IN(NOISE))
        << bits_as<unsigned>(cg::reduce(warp, bits_as<float>(IN(FINITE)), cg::plus<float>()))
        << cg::this_grid().thread_rank();
}

KERNEL(coalesced_groups)
{
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const auto side = cg::binary_partition(warp, IN(NOISE) & 1), same = cg::labeled_partition(warp, IN(NOISE) % 5);
    Rows rows(out);
    rows << side.size() << side.thread_rank() << side.meta_group_rank() << same.size() << same.meta_group_rank()
        << same.meta_group_size();
    if (IN(NOISE) % 3) {
        const auto group = cg::coalesced_threads();
        rows << group.thread_rank() << group.shfl_up(IN(NOISE), 2) << group.shfl_down(IN(NOISE), 2)
            << group.ballot(IN(MORE_NOISE) & 1) << cg::reduce(group, IN(NOISE), cg::greater<unsigned>())
            << cg::tiled_partition(group, 4).size();
    }
}
// clang-format on

KERNEL(copy_in_group)
{
    __shared__ unsigned copied[128];
    cg::memcpy_async(cg::this_thread_block(), copied, in, sizeof copied);
    cg::wait(cg::this_thread_block());
    OUT(0) = copied[127 - THREAD];
}
