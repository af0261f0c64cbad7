/* Conversions between the bits of a 16-bit float and other numbers. FractionBits is 10 for a half and 7 for a
 * bfloat16. */
#ifndef HIPSHIM_CUDA_NARROW_BITS_H
#define HIPSHIM_CUDA_NARROW_BITS_H
#pragma GCC system_header

#include <math.h>

#define HIPSHIM_INLINE __host__ __device__ __forceinline__

namespace hipshim_cuda
{

/* They have the suffixes of CUDA's functions. */
enum rounding {
    round_rn,
    round_rz,
    round_rd,
    round_ru
};

template <int FractionBits> struct narrow {
    enum : int {
        sign = 0x8000,
        nan = 0x7fff,
        bias = (1 << (14 - FractionBits)) - 1,
        infinity = (2 * bias + 1) << FractionBits,
        one = bias << FractionBits
    };
    typedef unsigned long long wide;

    /* Rounds MAGNITUDE * 2^EXPONENT. */
    static HIPSHIM_INLINE unsigned short encode(bool is_negative, wide magnitude, int exponent, rounding mode)
    {
        if (!magnitude)
            return is_negative ? sign : 0;
        const int leading = 63 - __builtin_clzll(magnitude) + exponent;
        const int top = leading < 1 - bias ? 1 - bias : leading, dropped = top - FractionBits - exponent;
        const wide kept = dropped <= 0 ? magnitude << -dropped : dropped < 64 ? magnitude >> dropped : 0;
        const wide rest = dropped <= 0 ? 0 : dropped < 64 ? magnitude << (64 - dropped) : 1, tie = 1ull << 63;
        const bool is_away = mode == (is_negative ? round_rd : round_ru);
        const bool goes_up = mode == round_rn ? rest > tie || (rest == tie && kept & 1) : rest && is_away;
        const int bits = ((top + bias - 1) << FractionBits) + (int)kept + goes_up;
        const int highest = mode == round_rn || is_away ? infinity : infinity - 1;
        return (is_negative ? sign : 0) | (bits < highest ? bits : highest);
    }

    template <class Integer> static HIPSHIM_INLINE unsigned short of_integer(Integer value, rounding mode)
    {
        return encode(value < 0, value < 0 ? 0 - (wide)value : value, 0, mode);
    }

    static HIPSHIM_INLINE unsigned short of_double(double value, rounding mode)
    {
        const wide bits = with_bytes_of<wide>(value), fraction = bits & ((1ull << 52) - 1);
        const int exponent = bits >> 52 & 0x7ff;
        if (exponent == 0x7ff)
            return fraction ? nan : (bits >> 48 & sign) | infinity;
        return encode(bits >> 63, exponent ? fraction | 1ull << 52 : fraction, exponent - 1075, mode);
    }

    /* To nearest. For a half on the GPU it keeps a NaN's bits, so that LLVM can use 16-bit instructions. */
    static HIPSHIM_INLINE unsigned short of_result(float value)
    {
        const unsigned bits = with_bytes_of<unsigned>(value);
        if (FractionBits == 7)
            return bits << 1 > 0xff000000 ? nan : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
#ifdef HIPSHIM_DEVICE_PASS
        return __builtin_bit_cast(unsigned short, (_Float16)value);
#else
        return of_double(value, round_rn);
#endif
    }

    static HIPSHIM_INLINE bool is_nan(unsigned short bits)
    {
        return (bits & ~sign) > infinity;
    }

    static HIPSHIM_INLINE unsigned short of_float(float value)
    {
        const unsigned short bits = of_result(value);
        return is_nan(bits) ? nan : bits;
    }

    static HIPSHIM_INLINE float to_float(unsigned short bits)
    {
        if (FractionBits == 7)
            return with_bytes_of<float>((unsigned)bits << 16);
#ifdef HIPSHIM_DEVICE_PASS
        return __builtin_bit_cast(_Float16, bits);
#else
        const int exponent = bits >> 10 & 31, fraction = bits & 1023;
        const float magnitude = exponent == 31 ? fraction ? NAN : INFINITY
                                : exponent     ? ldexpf(fraction | 1024, exponent - 25)
                                               : ldexpf(fraction, -24);
        return bits & sign ? -magnitude : magnitude;
#endif
    }

    /* It saturates. A NaN gives 0, or the highest bit alone for 64 bits. */
    template <class Integer> static HIPSHIM_INLINE Integer to_integer(unsigned short bits, rounding mode)
    {
        const bool is_signed = (Integer)-1 < 0;
        const Integer highest = ~0ull >> (64 - 8 * sizeof(Integer) + is_signed), lowest = ~highest;
        const float value = to_float(bits);
        const float whole = mode == round_rn   ? __builtin_rintf(value)
                            : mode == round_rz ? __builtin_truncf(value)
                            : mode == round_rd ? __builtin_floorf(value)
                                               : __builtin_ceilf(value);
        if (is_nan(bits))
            return sizeof(Integer) == 8 ? 1ull << 63 : 0;
        return whole >= (float)highest ? highest : whole <= (float)lowest ? lowest : (Integer)whole;
    }

    /* An inexact sum is made odd, so that the second rounding does not take it for a tie. */
    static HIPSHIM_INLINE unsigned short fused(unsigned short a, unsigned short b, unsigned short c)
    {
        const float x = to_float(a), y = to_float(b), z = to_float(c);
#ifdef HIPSHIM_DEVICE_PASS
        if (FractionBits == 10)
            return of_result(__builtin_fmaf16(x, y, z));
#endif
        const float sum = __builtin_fmaf(x, y, z), of_z = sum - x * y;
        const float error = (x * y - (sum - of_z)) + (z - of_z);
        unsigned bits = with_bytes_of<unsigned>(sum);
        if ((error < 0 || error > 0) && !(bits & 1))
            bits += (error < 0) == (sum < 0) ? 1 : -1;
        return of_result(with_bytes_of<float>(bits));
    }

    /* A NaN loses to a number, and -0 is less than +0. */
    static HIPSHIM_INLINE unsigned short extreme(unsigned short a, unsigned short b, bool wants_greater)
    {
        if (is_nan(a) || is_nan(b))
            return !is_nan(a) ? a : !is_nan(b) ? b : nan;
        return ((a | b) & sign ? a < b : a > b) == wants_greater ? a : b;
    }

    static HIPSHIM_INLINE unsigned short saturated(unsigned short bits)
    {
        return bits > infinity ? 0 : bits > one ? one : bits;
    }
};

} // namespace hipshim_cuda

#undef HIPSHIM_INLINE

#endif
