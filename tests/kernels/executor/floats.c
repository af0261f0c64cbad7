/* Every float type is computed as a double, and then rounded. For the basic operations that gives the same
 * bits as rounding once. */
#include <math.h>

#include "wave.h"

enum {
    DOUBLE_FRACTION_BITS = 52,
};

union double_bits {
    double real;
    uint64_t bits;
};

union float_bits {
    float real;
    uint32_t bits;
};

/* A half or a bfloat16. */
struct short_format {
    int fraction_bits, bias;
    unsigned infinity;
};

static struct short_format format_of(const struct type *type)
{
    return type->kind == LLVMHalfTypeKind ? (struct short_format){10, 15, 0x7c00}
                                          : (struct short_format){7, 127, 0x7f80};
}

static double widen(unsigned magnitude, struct short_format format)
{
    int exponent = (int)magnitude >> format.fraction_bits;
    uint64_t fraction = low_bits(magnitude, format.fraction_bits);
    if (magnitude >= format.infinity) {
        union double_bits special = {INFINITY};
        special.bits |= fraction << (DOUBLE_FRACTION_BITS - format.fraction_bits);
        return special.real;
    }
    if (exponent)
        fraction |= 1U << format.fraction_bits;
    return ldexp((double)fraction, (exponent ? exponent : 1) - format.bias - format.fraction_bits);
}

static unsigned narrow(double magnitude, struct short_format format)
{
    if (isnan(magnitude)) {
        uint64_t payload =
            (union double_bits){magnitude}.bits >> (DOUBLE_FRACTION_BITS - format.fraction_bits);
        return format.infinity | 1U << (format.fraction_bits - 1) | low_bits(payload, format.fraction_bits);
    }
    if (magnitude >= ldexp(2, format.bias))
        return format.infinity;
    int exponent = magnitude < ldexp(2, -format.bias) ? 1 - format.bias : ilogb(magnitude);
    /* The leading 1, and a carry from rounding, add to the exponent's field. */
    unsigned significand = (unsigned)nearbyint(ldexp(magnitude, format.fraction_bits - exponent));
    return ((exponent + format.bias - 1) << format.fraction_bits) + significand;
}

double to_real(word bits, const struct type *type)
{
    if (type->kind == LLVMDoubleTypeKind)
        return (union double_bits){.bits = bits}.real;
    if (type->kind == LLVMFloatTypeKind)
        return (union float_bits){.bits = bits}.real;
    return copysign(widen(bits & 0x7fff, format_of(type)), bits & 0x8000 ? -1 : 1);
}

word from_real(double real, const struct type *type)
{
    if (type->kind == LLVMDoubleTypeKind)
        return (union double_bits){real}.bits;
    if (type->kind == LLVMFloatTypeKind)
        return (union float_bits){(float)real}.bits;
    return (signbit(real) ? 0x8000 : 0) | narrow(fabs(real), format_of(type));
}
