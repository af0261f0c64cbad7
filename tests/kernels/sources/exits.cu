// Warp functions whose masks name lanes that have exited, beside branches that take no lane to another call.
#include "table.h"

#define FULL 0xffffffff
#define OWN_LANE (THREAD % 32)
// The first warp loses its lowest lanes, and the last its highest.
#define LEAVE_AT_BOTH_ENDS                                                                                   \
    if (THREAD < 3 + in[0] % 2 || THREAD > 107 + in[0] % 2)                                                  \
    return

__device__ inline unsigned votes_for_odd(unsigned value)
{
    return __ballot_sync(FULL, value % 2) % 4093;
}

KERNEL(one_warp_calls_more)
{
    LEAVE_AT_BOTH_ENDS;
    int thread = THREAD;
    if (thread / 32 == 0)
        OUT(0) = votes_for_odd(IN(NOISE));
    OUT(1) = votes_for_odd(IN(MORE_NOISE));
}

LAUNCH(one_warp_of_short_block_calls_more, 1, 1, 1, 112, 1, 1, 0)
KERNEL(one_warp_of_short_block_calls_more)
{
    LEAVE_AT_BOTH_ENDS;
    if (threadIdx.x < 32)
        OUT(0) = __ballot_sync(FULL, IN(NOISE) % 2) % 4093;
    OUT(1) = __ballot_sync(FULL, IN(MORE_NOISE) % 2) % 4093;
}

KERNEL(rounds_by_warp)
{
    LEAVE_AT_BOTH_ENDS;
    unsigned sum = 0;
    for (unsigned round = 0; round < in[SMALL * 128 + THREAD / 32]; round++)
        sum += votes_for_odd(IN(NOISE) >> round);
    OUT(0) = sum + votes_for_odd(IN(MORE_NOISE));
}

KERNEL(grid_stride_with_inner_loop)
{
    unsigned sum = 0;
    for (unsigned i = 127 - THREAD; i < 200 + in[0] % 2; i += blockDim.x)
        for (unsigned round = 0; round < 2 + in[1] % 2; round++)
            OUT(0) = sum += __ballot_sync(FULL, in[i] >> round & 1) % 4093;
}

KERNEL(bound_within_loop)
{
    const unsigned end = 200 + in[0] % 2;
    for (unsigned first = 0; first < end; first += blockDim.x)
        if (first + threadIdx.x < end)
            OUT(first / 128) = __ballot_sync(FULL, in[first + threadIdx.x] % 2) % 4093;
}

KERNEL(bound_within_unrolled_loop)
{
    const unsigned end = 200 + in[0] % 2;
#pragma unroll
    for (unsigned row = 0; row < 3; row++)
        if (blockIdx.x * 384 + row * 128 + threadIdx.x < end)
            OUT(row) = __ballot_sync(FULL, IN(row) % 2) % 4093;
}

KERNEL(rounds_by_vote)
{
    LEAVE_AT_BOTH_ENDS;
    unsigned left = IN(SMALL), rounds = 0;
    for (; __any_sync(FULL, left); rounds++)
        left -= left != 0;
    if (__reduce_max_sync(FULL, IN(NOISE)) % 2)
        rounds += votes_for_odd(IN(NOISE));
    OUT(0) = rounds + votes_for_odd(IN(MORE_NOISE));
}

KERNEL(halves_with_own_masks)
{
    LEAVE_AT_BOTH_ENDS;
    if (OWN_LANE < 16)
        OUT(0) = __ballot_sync(0xffff, IN(NOISE) % 2);
    else
        OUT(1) = __ballot_sync(0xffff0000, IN(MORE_NOISE) % 2) >> 16;
    OUT(2) = votes_for_odd(IN(SMALL));
}

KERNEL(tiles_leave_whole)
{
    const unsigned tile = THREAD / 8, mask = 0xffu << (OWN_LANE & 24);
    if (tile % 3 == 0)
        return;
    unsigned sum = 0;
    for (unsigned round = 0; round < in[SMALL * 128 + tile]; round++)
        sum += __shfl_sync(mask, IN(NOISE), round, 8);
    OUT(0) = (sum + __shfl_xor_sync(mask, sum + THREAD, 1)) % 4093;
}

KERNEL(masks_from_votes_in_loop)
{
    LEAVE_AT_BOTH_ENDS;
    for (unsigned row = 0; row < 2 + in[0] % 2; row++) {
        const unsigned odd = __ballot_sync(FULL, IN(row) % 2);
        if (IN(row) % 2)
            OUT(row) = __shfl_sync(odd, THREAD, __ffs(odd) - 1);
    }
}

__device__ __attribute__((noinline)) unsigned votes_in_function(unsigned value)
{
    return __ballot_sync(FULL, value % 2) % 4093;
}

KERNEL(function_that_is_not_inlined)
{
    LEAVE_AT_BOTH_ENDS;
    OUT(0) = votes_in_function(IN(NOISE)) + votes_in_function(IN(MORE_NOISE));
}
