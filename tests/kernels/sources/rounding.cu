// Arithmetic with a rounding mode. Each word is a hash of one function's results for many operands.
#include "table.h"

enum {
    DRAWS = 32
};

// Operands of every size, neighbours that cancel, exact results, subnormal ones, zeros, infinities and NaNs.
template <class Real, class Bits>
__device__ Real operand(const unsigned *in, unsigned draw, unsigned position)
{
    const int width = 8 * sizeof(Bits), fraction = width == 32 ? 23 : 52;
    const Bits sign = Bits(1) << (width - 1), unit = Bits(1) << fraction, infinity = sign - unit;
    const Bits one = infinity >> 1 & infinity;
    unsigned at = (THREAD * (2 * position + 1) + 11 * draw + 41 * position) % 128;
    unsigned high = in[NOISE * 128 + at] * (2 * draw + 1), low = in[MORE_NOISE * 128 + at];
    Bits noise = Bits(high) << (width - 32) ^ low, digits = noise & (sign | (unit - 1)), step = low >> 8 & 63;
    const Bits edges[] = {0, 1, unit - 1, unit, one, infinity - 1, infinity, infinity + 1};
    Bits kinds[] = {noise,
                    digits | (one + (step - 32) * unit),
                    (noise & (sign | 3)) | one,
                    (digits & ~((unit >> 3) - 1)) | (one + step % 4 * unit),
                    digits | step % 3 * unit,
                    digits | ((one >> 1 & infinity) - step / 2 * unit),
                    digits | (infinity - (step % 3 + 1) * unit),
                    (noise & sign) | edges[step % 8]};
    return bits_as<Real>(kinds[draw < 16 ? draw % 8 : low >> 20 & 7]);
}

__device__ unsigned hashed(unsigned hash, float result)
{
    return (hash ^ hash >> 15) * 0x9e3779b1 + bits_as<unsigned>(result);
}

// Which NaN a double gets is not compared.
__device__ unsigned hashed(unsigned hash, double result)
{
    unsigned long long bits = bits_as<unsigned long long>(result);
    bits = bits << 1 > 0xffe0000000000000 ? ~0ULL : bits;
    return hashed(hashed(hash, bits_as<float>(unsigned(bits >> 32))), bits_as<float>(unsigned(bits)));
}

#define ROUNDINGS(name, Real, Bits, ...)                                                                     \
    LAUNCH(name##_modes, 1, 1, 1, 64, 1, 1, 0)                                                               \
    KERNEL(name##_modes)                                                                                     \
    {                                                                                                        \
        unsigned hash = 0;                                                                                   \
        _Pragma("unroll 1") for (unsigned draw = 0; draw < DRAWS; draw++)                                    \
        {                                                                                                    \
            Real x[3];                                                                                       \
            _Pragma("unroll 1") for (unsigned i = 0; i < 3; i++) x[i] = operand<Real, Bits>(in, draw, i);    \
            hash = hashed(hash, __##name##_rz(__VA_ARGS__));                                                 \
            hash = hashed(hash, __##name##_ru(__VA_ARGS__));                                                 \
            hash = hashed(hash, __##name##_rd(__VA_ARGS__));                                                 \
        }                                                                                                    \
        OUT(0) = hash;                                                                                       \
    }

#define BOTH_TYPES(of_float, of_double, ...)                                                                 \
    ROUNDINGS(of_float, float, unsigned, __VA_ARGS__)                                                        \
    ROUNDINGS(of_double, double, unsigned long long, __VA_ARGS__)

BOTH_TYPES(fadd, dadd, x[0], x[1])
BOTH_TYPES(fsub, dsub, x[0], x[1])
BOTH_TYPES(fmul, dmul, x[0], x[1])
BOTH_TYPES(fdiv, ddiv, x[0], x[1])
BOTH_TYPES(frcp, drcp, x[0])
BOTH_TYPES(fsqrt, dsqrt, x[0])
BOTH_TYPES(fmaf, fma, x[0], x[1], x[2])
ROUNDINGS(fmaf_ieee, float, unsigned, x[0], x[1], x[2])
