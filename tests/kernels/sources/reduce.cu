// The stand-ins for the headers of cooperative groups.
#include "table.h"
#ifndef __HIP__
#include <cooperative_groups.h>
#endif
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

template <unsigned Size> __device__ void reduce_with_each_operation(const unsigned *in, unsigned *out)
{
    auto tile = cg::tiled_partition<Size>(cg::this_thread_block());
    OUT(0) = cg::reduce(tile, IN(NOISE), cg::plus<unsigned>());
    OUT(1) = cg::reduce(tile, static_cast<int>(IN(NOISE)), cg::less<int>());
    OUT(2) = cg::reduce(tile, IN(NOISE), cg::greater<unsigned>());
    OUT(3) = cg::reduce(tile, ~(1U << IN(NOISE) % 32), cg::bit_and<unsigned>());
    OUT(4) = cg::reduce(tile, 1U << IN(NOISE) % 32, cg::bit_or<unsigned>());
    OUT(5) = cg::reduce(tile, IN(NOISE), cg::bit_xor<unsigned>());
    OUT(6) = __float_as_uint(cg::reduce(tile, __uint_as_float(IN(FINITE)), cg::plus<float>()));
    // With NaNs and signed zeros, the order of the operands shows.
    OUT(7) = __float_as_uint(cg::reduce(tile, __uint_as_float(IN(SPECIAL)), cg::less<float>()));
    OUT(8) = __float_as_uint(cg::reduce(tile, __uint_as_float(IN(SPECIAL)), cg::greater<float>()));
}

#define REDUCE_TILE(size)                                                                                    \
    KERNEL(reduce_tile_of_##size)                                                                            \
    {                                                                                                        \
        reduce_with_each_operation<size>(in, out);                                                           \
    }

REDUCE_TILE(1)
REDUCE_TILE(4)
REDUCE_TILE(16)
REDUCE_TILE(32)
// With 32 lanes, a wider tile is a compile error.
#if !defined(__HIP__) || defined(__GFX9__) || defined(__gfx90a__)
REDUCE_TILE(64)
#endif

// It converts to a number, which must not be what is shuffled.
struct Candidate {
    float score;
    unsigned short thread;
    __device__ operator float() const
    {
        return score;
    }
};

KERNEL(reduce_other_types)
{
    auto tile = cg::tiled_partition<32>(cg::this_thread_block());
    OUT(0) = cg::reduce(tile, static_cast<signed char>(IN(NOISE)), cg::plus<signed char>());
    OUT(1) = cg::reduce(tile, static_cast<short>(IN(NOISE)), cg::greater<short>());
    OUT(2) = cg::reduce(tile, static_cast<long long>(IN(NOISE)) << 20, cg::plus<long long>()) >> 26;
    OUT(3) = bits_as<long long>(cg::reduce(tile, 1.0 / __uint_as_float(IN(FINITE)), cg::plus<double>()));
    OUT(4) = cg::reduce(tile, Candidate{__uint_as_float(IN(FINITE)), static_cast<unsigned short>(THREAD)},
                        [](Candidate a, Candidate b) { return a.score < b.score ? b : a; })
                 .thread;
    OUT(5) = cg::reduce(tile, IN(SMALL), [](unsigned a, unsigned b) { return 2 * a - b; });
}

LAUNCH(reduce_in_tiles_that_diverge, 1, 1, 1, 4, 6, 3, 0)
KERNEL(reduce_in_tiles_that_diverge)
{
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    unsigned sum = IN(SMALL);
    for (unsigned turn = 0; turn <= THREAD / 8 % 3; turn++)
        sum = cg::reduce(tile, sum + THREAD, cg::plus<unsigned>());
    OUT(0) = sum;
}
