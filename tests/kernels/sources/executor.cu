// These need no cure. They check the executor itself against the GPU.
#include "table.h"
#ifdef __HIP__
#include <hip/hip_fp16.h>
#else
#include <cuda_fp16.h>
#endif

// More blocks than the executor runs at once, each with a short wavefront.
LAUNCH(grid_of_three_dimensions, 2, 3, 2, 3, 2, 2, 0)
KERNEL(grid_of_three_dimensions)
{
    unsigned block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    out[block * blockDim.x * blockDim.y * blockDim.z + THREAD] =
        threadIdx.x | threadIdx.y << 4 | threadIdx.z << 8 | blockIdx.x << 12 | blockIdx.y << 16 |
        blockIdx.z << 20 | gridDim.z << 24;
}

LAUNCH(shared_memory_of_both_kinds, 2, 1, 1, 100, 1, 1, 400)
KERNEL(shared_memory_of_both_kinds)
{
    __shared__ unsigned fixed[100];
    extern __shared__ unsigned sized_by_launch[];
    fixed[THREAD] = IN(SMALL) + blockIdx.x;
    // The first wavefront comes late to the barrier.
    for (unsigned turn = 0; turn < (THREAD < 32 ? 9 : 1); turn++)
        static_cast<volatile unsigned *>(sized_by_launch)[THREAD] = THREAD * 16 + turn;
    __syncthreads();
    OUT(blockIdx.x) = fixed[99 - THREAD] << 12 | sized_by_launch[99 - THREAD];
}

__device__ __attribute__((noinline)) unsigned collatz_steps(unsigned number, unsigned *highest)
{
    *highest = max(*highest, number);
    return number < 2 ? 0 : 1 + collatz_steps(number % 2 ? number * 3 + 1 : number / 2, highest);
}

__constant__ unsigned short primes[5] = {2, 3, 5, 7, 11};

KERNEL(calls_and_private_memory)
{
    unsigned highest[5] = {};
    OUT(0) = collatz_steps(primes[IN(SMALL)] + THREAD % 4, &highest[IN(SMALL)]) << 8 | highest[THREAD % 5];
}

// Lanes leave the loops at different times and by different exits, and must all be back for the shuffle.
KERNEL(lanes_meet_again)
{
    unsigned sum = 0;
    for (unsigned i = 0; i < 3; i++) {
        for (unsigned j = 0; j <= IN(SMALL); j++) {
            if (in[NOISE * 128 + i + j + THREAD] % 3 == 0)
                continue;
            if (in[MORE_NOISE * 128 + j + THREAD] % 7 == i)
                break;
            sum += in[SMALL * 128 + j];
        }
#ifdef __HIP__
        sum += __shfl_xor(sum, 1 << i * 2, 32);
#else
        sum += __shfl_xor_sync(~0U, sum, 1 << i * 2);
#endif
    }
    OUT(0) = sum;
}

LAUNCH(integer_arithmetic, 1, 1, 1, 32, 1, 1, 0)
KERNEL(integer_arithmetic)
{
    unsigned a = IN(NOISE), b = IN(BYTES_A) | 1, shift = IN(MORE_NOISE) % 32;
    OUT(0) = a / (b >> 9 | 1) + static_cast<int>(a) % static_cast<int>(b);
    OUT(1) = (a << shift | a >> (-shift & 31)) ^ (static_cast<int>(b) >> shift);
    OUT(2) = __popc(a) | __clz(b >> shift) << 8 | __ffs(a << shift) << 16;
    OUT(3) = __brev(a) + __mulhi(a, b) + min(static_cast<int>(a), static_cast<int>(b));
    OUT(4) = (static_cast<unsigned __int128>(a) << 70 | b) * (0ULL - a) >> 60;
}

LAUNCH(float_arithmetic, 1, 1, 1, 32, 1, 1, 0)
KERNEL(float_arithmetic)
{
    float a = __uint_as_float(IN(FINITE)), b = __uint_as_float(in[FINITE * 128 + 32 + THREAD]);
    OUT(0) = __float_as_uint(a / b - sqrtf(fabsf(a)));
    OUT(1) = __float_as_uint(fmaf(a, b, -a * b));
    OUT(2) = static_cast<int>(a * 1000.0) + static_cast<unsigned>(floorf(fabsf(b)));
    OUT(3) = __float_as_uint(static_cast<long long>(IN(NOISE)) * -77777);
    // These reach subnormal halves and infinity.
    OUT(4) = bits_as<unsigned>(__floats2half2_rn(a / 65536, b * 1024));
    OUT(5) = __float_as_uint(__half2float(__hadd(__float2half(a / 4096), __float2half(b / 4096))));
}
