// What CUDA's sources rely on, although C++ or HIP does not promise it. Only nvcc compiles this file.
#include "table.h"

#include <cmath>

KERNEL(cast_pointers)
{
    unsigned long long state[8];
    for (int i = 0; i < 8; i++)
        state[i] = i;
    for (unsigned i = 0; i < IN(SMALL); i++)
        ((unsigned *)state)[i] ^= in[i];
    OUT(0) = state[1];
}

__device__ int store_without_result(unsigned *out)
{
    OUT(0) = 1;
}

KERNEL(missing_return)
{
    store_without_result(out);
    OUT(1) = 2;
}

LAUNCH(dynamic_alignment, 1, 1, 1, 128, 1, 1, 128)
KERNEL(dynamic_alignment)
{
    __shared__ volatile bool flag;
    extern __shared__ unsigned char bytes[];
    flag = true, bytes[THREAD] = THREAD;
    __syncthreads();
    OUT(0) = (size_t)bytes % 16 + flag + bytes[127 - THREAD];
}

template <class Value> __device__ unsigned folded(Value value)
{
    unsigned long long bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits + 3 * (bits >> 32);
}

#define MODES(name, x)                                                                                       \
    folded(name##_rn(x)) + 5 * folded(name##_rz(x)) + 25 * folded(name##_ru(x)) + 125 * folded(name##_rd(x))

KERNEL(to_integers)
{
    const float x = bits_as<float>(IN(THREAD & 1 ? FINITE : THREAD & 2 ? SPECIAL : NOISE));
    const float number = x == x ? x : 0;
    OUT(0) = MODES(__float2int, x), OUT(1) = MODES(__float2uint, x);
    OUT(2) = MODES(__float2ll, x), OUT(3) = MODES(__float2ull, x);
    OUT(4) = MODES(__double2int, x * 1.5), OUT(5) = MODES(__double2uint, x * 1.5);
    OUT(6) = MODES(__double2ll, x * 1.5), OUT(7) = MODES(__double2ull, x * 1.5);
    OUT(8) = (int)x, OUT(9) = (unsigned)x, OUT(10) = folded((unsigned long long)number);
    OUT(11) = (unsigned char)fminf(number, 255), OUT(12) = __float2int_rn(3e9f);
}

KERNEL(to_reals)
{
    const long long wide = (long long)((unsigned long long)IN(NOISE) << 32 | IN(MORE_NOISE)) >> THREAD % 64;
    OUT(0) = MODES(__int2float, wide), OUT(1) = MODES(__uint2float, wide);
    OUT(2) = MODES(__ll2float, wide), OUT(3) = MODES(__ull2float, wide);
    OUT(4) = MODES(__ll2double, wide), OUT(5) = MODES(__ull2double, wide);
    OUT(6) = MODES(__double2float, ldexp((double)wide, 3 * THREAD - 220));
}

KERNEL(result_types)
{
    OUT(0) = sizeof pow(1.f, 2) + 10 * sizeof std::pow(1.f, 2) + 100 * sizeof pow(1.f, 2.f);
    OUT(1) = sizeof j0(1.f) + 10 * sizeof yn(1, 1.f) + 100 * sizeof cyl_bessel_i1(1.f);
    OUT(2) = __fns(IN(NOISE), THREAD % 32, (int)(IN(MORE_NOISE) % 9) - 4) / 2;
}
