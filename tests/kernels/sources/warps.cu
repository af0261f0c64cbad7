// CUDA's warp functions, in code that is exact wherever a warp has 32 lanes.
#include "table.h"
#ifdef __HIP__
#include <hip/hip_fp16.h>
#else
#include <cuda_fp16.h>
#endif

constexpr unsigned ALL = 0xffffffff;
#define LANE (THREAD % 32)
#define WARP (THREAD / 32)

// The rows of all widths are folded into one, to keep the table small.
KERNEL(shuffles_of_each_width)
{
    unsigned value = IN(NOISE), step = IN(MORE_NOISE) % 32, folded[4] = {};
    for (int width = 1; width <= 32; width *= 2) {
        folded[0] = folded[0] * 3 + __shfl_sync(ALL, value, static_cast<int>(IN(MORE_NOISE)), width);
        folded[1] = folded[1] * 3 + __shfl_up_sync(ALL, value, step % 9, width);
        folded[2] = folded[2] * 3 + __shfl_down_sync(ALL, value, step % 9, width);
        folded[3] = folded[3] * 3 + __shfl_xor_sync(-1, value, step, width);
    }
    for (int i = 0; i < 4; i++)
        OUT(i) = folded[i] % 4093;
}

// Like c10::Half, it converts to more than one of CUDA's types.
struct WrappedHalf {
    unsigned short bits;
    __device__ operator float() const;
    __device__ operator __half() const;
};

struct ThreeWords {
    unsigned words[3];
};

KERNEL(shuffles_of_each_type)
{
    auto wide = bits_as<double>(IN(SPECIAL) * 0x100000001ull);
    auto moved = bits_as<unsigned long long>(__shfl_xor_sync(ALL, wide, 21));
    OUT(0) = (moved >> 32) % 251 + moved % 241;
    OUT(1) = bits_as<unsigned>(__shfl_up_sync(ALL, bits_as<__half2>(IN(HALVES_B)), 31)) % 251;
    OUT(2) = __shfl_down_sync(ALL, threadIdx.x, 5);
    auto promoted = __shfl_sync(ALL, static_cast<unsigned char>(IN(NOISE)), 31);
    promoted += 1000;
    OUT(3) = promoted;

    unsigned short half = IN(HALVES_B);
#ifdef __HIP__
    OUT(4) = __shfl_xor_sync(ALL, WrappedHalf{half}, 1).bits;
    OUT(5) = __shfl_down_sync(ALL, ThreeWords{{0, 0, IN(SMALL)}}, 2).words[2];
#else
    OUT(4) = bits_as<unsigned short>(__shfl_xor_sync(ALL, bits_as<__half>(half), 1));
    OUT(5) = __shfl_down_sync(ALL, IN(SMALL), 2);
#endif
}

KERNEL(broadcast_of_unset_variable)
{
    unsigned value;
    if (LANE == 7)
        value = IN(NOISE);
    OUT(0) = __shfl_sync(ALL, value, 7);
}

KERNEL(sum_of_block)
{
    __shared__ float sums[4];
    float sum = bits_as<float>(IN(FINITE));
    for (int step = 16; step; step /= 2)
        sum += __shfl_down_sync(ALL, sum, step);
    if (LANE == 0)
        sums[WARP] = sum;
    __syncthreads();
    if (WARP == 1) {
        sum = sums[LANE % 4];
        sum += __shfl_xor_sync(ALL, sum, 1);
        sum += __shfl_xor_sync(ALL, sum, 2);
        OUT(0) = bits_as<unsigned>(sum);
    }
}

KERNEL(votes)
{
    bool vote = WARP == 1 || (WARP != 2 && IN(SMALL) > 1);
    OUT(0) = __ballot_sync(ALL, vote);
    OUT(1) = __any_sync(ALL, vote) + 2 * __all_sync(ALL, vote) + 4 * __uni_sync(ALL, vote);
    unsigned quarter = 0xffu << (LANE & 24);
    OUT(2) = __ballot_sync(quarter, vote);
    OUT(3) = __any_sync(quarter, IN(SMALL) == 0) + 2 * __all_sync(quarter, IN(SMALL));
}

KERNEL(matches)
{
    int are_same;
    OUT(0) = __match_any_sync(ALL, IN(SMALL)) % 251;
    OUT(1) = __match_any_sync(ALL, bits_as<float>(IN(SPECIAL))) % 251;
    OUT(2) = __match_any_sync(0xffffu << (LANE & 16), IN(SMALL) % 2 * (1ull << 63)) % 251;
    OUT(3) = __match_all_sync(ALL, WARP % 2 ? 9 : IN(SMALL), &are_same);
    OUT(4) = are_same;
}

KERNEL(reductions)
{
    unsigned value = IN(NOISE), masks[] = {ALL, 0xffffu << (LANE & 16)};
    int row = 0;
    for (unsigned mask : masks) {
        OUT(row++) = __reduce_add_sync(mask, value) + 3u * __reduce_add_sync(mask, static_cast<int>(value));
        OUT(row++) = __reduce_min_sync(mask, value) + 3u * __reduce_min_sync(mask, static_cast<int>(value));
        OUT(row++) = __reduce_max_sync(mask, value) + 3u * __reduce_max_sync(mask, static_cast<int>(value));
        OUT(row++) = __reduce_and_sync(mask, value | IN(BYTES_A) | 0x500) ^ __reduce_xor_sync(mask, value);
        OUT(row++) = __reduce_or_sync(mask, 1u << value % 32);
    }
}

KERNEL(mask_from_a_vote)
{
    unsigned chosen = __ballot_sync(ALL, IN(SMALL) > 2);
    if (IN(SMALL) > 2)
        OUT(0) =
            (__shfl_sync(chosen, IN(NOISE), 31 - __clz(chosen)) + __reduce_add_sync(chosen, IN(NOISE))) % 251;
    OUT(1) = __ballot_sync(ALL, IN(NOISE) % 2);
}

KERNEL(warps_part_ways)
{
    unsigned value = IN(SMALL);
    if (WARP % 2)
        value += __shfl_xor_sync(ALL, value, 6);
    else
        value *= __shfl_xor_sync(ALL, value, 24);
    for (unsigned round = 0; round <= WARP; round++)
        value += __popc(__ballot_sync(ALL, value % 2));
    OUT(0) = value;
}

// The first lane of each warp is among those that leave.
KERNEL(threads_exit)
{
    if (LANE == 0 || IN(SMALL) == 1)
        return;
    unsigned present = __ballot_sync(ALL, 1);
    OUT(0) = present;
    OUT(1) = __all_sync(ALL, IN(SMALL) != 1) + __shfl_sync(ALL, IN(NOISE), __ffs(present) - 1);
    OUT(2) = __reduce_max_sync(ALL, IN(NOISE));
}

LAUNCH(short_block_of_rows, 1, 1, 1, 12, 3, 3, 0)
KERNEL(short_block_of_rows)
{
    OUT(0) = __ballot_sync(ALL, threadIdx.x % 2);
    OUT(1) = __shfl_up_sync(ALL, IN(SMALL), 3);
}

LAUNCH(short_block_parts_ways, 1, 1, 1, 12, 3, 3, 0)
KERNEL(short_block_parts_ways)
{
    if (WARP % 2)
        OUT(0) = __ballot_sync(ALL, IN(SMALL) > 1);
    OUT(1) = __ballot_sync(ALL, threadIdx.x % 2);
}

KERNEL(first_lane_exits_before_a_branch)
{
    if (LANE == 0)
        return;
    unsigned chosen = __ballot_sync(ALL, IN(SMALL) > 2);
    if (IN(SMALL) > 2)
        OUT(0) = __ballot_sync(chosen, IN(NOISE) % 2);
    OUT(1) = __ballot_sync(ALL, IN(NOISE) % 2);
}

// The optimizer must not join the two tests of the lane, which would give the other lanes a loop of their own.
KERNEL(queue_of_work)
{
    __shared__ unsigned next[4], rows[4];
    if (LANE == 0)
        next[WARP] = 0;
    while (true) {
        if (LANE == 0)
            rows[WARP] = atomicAdd(&next[WARP], 1);
        __syncwarp(ALL);
        unsigned row = rows[WARP];
        if (row >= 2 + in[0] % 2)
            break;
        unsigned votes = __ballot_sync(ALL, IN(row) % 2);
        if (LANE == 0)
            OUT(row) = votes;
    }
}

template <class T> __device__ inline T from_first_lane(T value)
{
    return __shfl_sync(ALL, value, 0);
}

KERNEL(unset_variable_through_a_wrapper)
{
    unsigned base;
    if (LANE == 0)
        base = IN(NOISE);
    OUT(0) = from_first_lane(base);
}

KERNEL(counts_of_votes_are_signed)
{
    unsigned votes = __ballot_sync(ALL, WARP % 2 && IN(SMALL) > 2);
    OUT(0) = (__popc(votes) - 8 < 0) + 2 * (__ffs(votes) - 1 < 0);
    OUT(1) = (__popcll(votes) - 8 < 0) + 2 * (__ffsll(static_cast<long long>(votes)) - 1 < 0);
}

KERNEL(exchange_through_memory)
{
    __shared__ unsigned slots[128];
    slots[THREAD] = IN(SMALL);
    __syncwarp();
    if (LANE < 8) {
        unsigned other = slots[THREAD ^ 31] + slots[THREAD ^ 1];
        __syncwarp(0xff);
        slots[THREAD] = other;
    }
    __syncwarp(ALL);
    OUT(0) = slots[THREAD & ~24];
}

// With 64 lanes these are refused, as signs of a half-done port.
#ifndef WITHIN_32
KERNEL(operands_beyond_32)
{
    unsigned value = THREAD, step = 31 + IN(SMALL);
    OUT(0) = __shfl_up_sync(ALL, value, step);
    OUT(1) = __shfl_down_sync(ALL, value, step);
    OUT(2) = __shfl_xor_sync(ALL, value, step);
    OUT(3) = __shfl_sync(ALL, value, 63, 64);
}
#endif
