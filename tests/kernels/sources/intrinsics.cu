// What the rule cuda-intrinsics supplies.
#include "table.h"
#ifndef __HIP__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#else
#include <hip/hip_fp16.h>
#if HAS_BFLOAT16
#include <hip/hip_bf16.h>
#endif
#endif

KERNEL(byte_functions)
{
    unsigned a = IN(BYTES_A), b = IN(BYTES_B);
    OUT(0) = __vadd4(a, b);
    OUT(1) = __vsub4(a, b);
    OUT(2) = __vsubss4(a, b);
    OUT(3) = __vcmpeq4(a, b);
    OUT(4) = __vcmpne4(a, b);
}

// The sums start next to where they wrap around.
KERNEL(dot_products)
{
    unsigned sum = 0x7fffff00 + (IN(SMALL) << 31);
    OUT(0) = __dp4a(IN(BYTES_A), IN(BYTES_B), sum);
    OUT(1) = __dp4a(static_cast<int>(IN(BYTES_A)), static_cast<int>(IN(BYTES_B)), static_cast<int>(sum));
}

KERNEL(half_extremes)
{
    __half2 a = bits_as<__half2>(IN(HALVES_A)), b = bits_as<__half2>(IN(HALVES_B));
    OUT(0) = bits_as<unsigned>(__hmax2(a, b));
    OUT(1) = bits_as<unsigned>(__hmin2(a, b));
}

#if HAS_BFLOAT16
KERNEL(bfloat16_rounding)
{
    OUT(0) = bits_as<unsigned short>(__float2bfloat16_rn(__uint_as_float(IN(ROUNDING))));
}
#endif

// Each type copies the same row, which has NaNs of both kinds, so each row of the table is that one.
#define COPY(load, store, Type, row)                                                                         \
    for (unsigned i = THREAD; i < 512 / sizeof(Type); i += 128)                                              \
    store(reinterpret_cast<Type *>(out + (row)*128) + i,                                                     \
          load(reinterpret_cast<const Type *>(in + ROUNDING * 128) + i))

#define COPIES(name, load, store)                                                                            \
    KERNEL(name)                                                                                             \
    {                                                                                                        \
        COPY(load, store, signed char, 0);                                                                   \
        COPY(load, store, unsigned short, 1);                                                                \
        COPY(load, store, float, 2);                                                                         \
        COPY(load, store, double, 3);                                                                        \
        COPY(load, store, char4, 4);                                                                         \
        COPY(load, store, int4, 5);                                                                          \
        COPY(load, store, double2, 6);                                                                       \
        COPY(load, store, __half, 7);                                                                        \
        COPY(load, store, __half2, 8);                                                                       \
        OUT(9) = load(reinterpret_cast<const signed char *>(in + BYTES_B * 128) + THREAD);                   \
        store(reinterpret_cast<float *>(&OUT(10)), static_cast<int>(THREAD / 16) - 4);                       \
    }

COPIES(ldg_and_stwb, __ldg, __stwb)
COPIES(ldca_and_stcs, __ldca, __stcs)
COPIES(ldcs_and_stcs, __ldcs, __stcs)
COPIES(ldlu_and_stwb, __ldlu, __stwb)
COPIES(ldcg_and_stcg, __ldcg, __stcg)
COPIES(ldcv_and_stwt, __ldcv, __stwt)

#if HAS_BFLOAT16
KERNEL(bfloat16_copies)
{
    COPY(__ldg, __stwb, __nv_bfloat16, 0);
    COPY(__ldcg, __stcg, __nv_bfloat162, 1);
}
#endif

// The first block waits for the second. A plain load would be moved out of the loop.
LAUNCH(uncached_load_sees_other_block, 2, 1, 1, 1, 1, 1, 0)
KERNEL(uncached_load_sees_other_block)
{
    if (blockIdx.x == 1) {
        for (unsigned i = 0; i < 8; i++)
            __stwt(out + 2 + i, i);
        __stcg(out, 7U);
    } else {
        unsigned seen;
        while ((seen = __ldcv(out)) != 7)
            __threadfence_block();
        out[1] = seen;
    }
}

// The harness passes two pointers, each as an argument of its own.
struct Input {
    const unsigned *words;
};

extern "C" __global__ void grid_constant(const __grid_constant__ Input input, unsigned *out)
{
    const Input *address = &input;
    OUT(0) = address->words[ROUNDING * 128 + THREAD];
}

KERNEL(syncwarp_orders_shared_memory)
{
    __shared__ unsigned slots[128];
    unsigned sum = IN(NOISE);
    for (unsigned distance = 16; distance; distance /= 2) {
        slots[THREAD] = sum;
        __syncwarp();
        sum += slots[THREAD ^ distance];
        __syncwarp();
    }
    OUT(0) = sum;
}

LAUNCH(syncwarp_after_threads_exit, 1, 1, 1, 80, 1, 1, 0)
KERNEL(syncwarp_after_threads_exit)
{
    __shared__ unsigned slots[80];
    if (THREAD % 8 >= 6)
        return;
    slots[THREAD] = IN(SMALL);
    __syncwarp();
    OUT(0) = slots[THREAD ^ 1];
}

KERNEL(trap_not_reached)
{
    if (IN(SMALL) > 4)
        __trap();
    if (IN(SMALL) > 5)
        __brkpt();
    OUT(0) = 1;
}

KERNEL(trap_in_one_thread)
{
    if (THREAD == 77)
        __trap();
    OUT(0) = 1;
}

KERNEL(breakpoint_without_debugger)
{
    __brkpt();
    OUT(0) = 1;
}
