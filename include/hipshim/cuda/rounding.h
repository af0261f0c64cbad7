/* CUDA's arithmetic that rounds toward zero, up or down, such as __fadd_rz and __ddiv_ru.
 * It works on the bits, so -ffast-math does not change a result.
 * The rule cuda-rounding puts this file before the source, so it includes nothing. */
#ifndef HIPSHIM_CUDA_ROUNDING_H
#define HIPSHIM_CUDA_ROUNDING_H
#pragma GCC system_header
#ifdef __HIP__

#define HIPSHIM_ROUNDING __attribute__((device)) inline

namespace hipshim_rounding
{

typedef unsigned long long word;
typedef unsigned __int128 wide;

enum direction {
    rz,
    ru,
    rd
};
enum category {
    zero,
    finite,
    infinite,
    not_a_number
};

/* A finite one is digits * 2^exponent. If it is not exact, the lowest digit is set. */
struct number {
    category kind;
    bool negative;
    int exponent;
    wide digits;
};

template <class Real> struct format;
template <> struct format<float> {
    typedef unsigned bits;
    static constexpr int fraction = 23, least_exponent = -149;
    static constexpr word sign = 1U << 31, infinity = 0x7f800000, invalid = 0x7fffffff;
};
template <> struct format<double> {
    typedef word bits;
    static constexpr int fraction = 52, least_exponent = -1074;
    static constexpr word sign = 1ULL << 63, infinity = 0x7ffULL << 52, invalid = 0xfffULL << 52 | 1ULL << 51;
};

HIPSHIM_ROUNDING int highest_bit(wide digits)
{
    return digits >> 64 ? 127 - __builtin_clzll(word(digits >> 64)) : 63 - __builtin_clzll(word(digits));
}

HIPSHIM_ROUNDING number with_highest_bit(number x, int bit)
{
    int shift = bit - highest_bit(x.digits);
    return {x.kind, x.negative, x.exponent - shift, x.digits << shift};
}

/* As under CUDA, -ftz=true makes a subnormal float 0, both as an operand and as a result. */
HIPSHIM_ROUNDING float flushed(float value)
{
    return __builtin_bit_cast(unsigned, value) & format<float>::infinity ? value
                                                                         : __builtin_canonicalizef(value);
}

HIPSHIM_ROUNDING double flushed(double value)
{
    return value;
}

/* A finite result has 53 digits. */
template <class Real> HIPSHIM_ROUNDING number unpacked(Real value)
{
    typedef format<Real> F;
    word bits = __builtin_bit_cast(typename F::bits, flushed(value)), size = bits & ~F::sign;
    bool negative = bits & F::sign;
    if (!size || size >= F::infinity)
        return {!size ? zero : size == F::infinity ? infinite : not_a_number, negative, 0, 0};
    word scale = size >> F::fraction ? (size >> F::fraction) - 1 : 0;
    return with_highest_bit({finite, negative, F::least_exponent + int(scale), size - (scale << F::fraction)},
                            52);
}

HIPSHIM_ROUNDING wide shifted_right(wide digits, int shift)
{
    return shift > 127 ? 1 : digits >> shift | (digits >> shift << shift != digits);
}

template <class Real> HIPSHIM_ROUNDING Real rounded(number x, direction toward)
{
    typedef format<Real> F;
    word size = x.kind == zero ? 0 : F::infinity;
    if (x.kind == finite) {
        x = with_highest_bit(x, 127);
        int scale = x.exponent + 127 - F::fraction - F::least_exponent;
        /* The lowest bit says whether anything is cut off. */
        word digits = word(shifted_right(x.digits, 126 - F::fraction - (scale < 0 ? scale : 0)));
        bool overflows = scale >= int(F::infinity >> F::fraction) - 1;
        size = overflows ? F::infinity - 1 : (word(scale < 0 ? 0 : scale) << F::fraction) + (digits >> 1);
        size += (overflows || digits & 1) && toward == (x.negative ? rd : ru);
    }
    typename F::bits bits = x.kind == not_a_number ? +F::invalid : x.negative ? F::sign | size : size;
    return flushed(__builtin_bit_cast(Real, bits));
}

HIPSHIM_ROUNDING number negated(number x)
{
    return {x.kind, !x.negative, x.exponent, x.digits};
}

HIPSHIM_ROUNDING category kind_of_product(category a, category b)
{
    if (a == finite || b == finite)
        return a == finite ? b : a;
    return a == b ? a : not_a_number;
}

HIPSHIM_ROUNDING number product(number a, number b)
{
    return {kind_of_product(a.kind, b.kind), a.negative != b.negative, a.exponent + b.exponent,
            wide(word(a.digits)) * word(b.digits)};
}

HIPSHIM_ROUNDING number sum(number a, number b, direction toward)
{
    const number cancelled = {zero, toward == rd, 0, 0};
    bool subtracts = a.negative != b.negative;
    if (a.kind != b.kind)
        return a.kind > b.kind ? a : b;
    if (a.kind != finite)
        return !subtracts ? a : a.kind == zero ? cancelled : number{not_a_number, false, 0, 0};
    a = with_highest_bit(a, 126);
    b = with_highest_bit(b, 126);
    bool is_ordered = a.exponent != b.exponent ? a.exponent > b.exponent : a.digits >= b.digits;
    number large = is_ordered ? a : b, small = is_ordered ? b : a;
    wide aligned = shifted_right(small.digits, large.exponent - small.exponent);
    large.digits = subtracts ? large.digits - aligned : large.digits + aligned;
    return large.digits ? large : cancelled;
}

/* COUNT digits are worked out, by long division. */
HIPSHIM_ROUNDING number quotient(number a, number b, int count)
{
    word rest = word(a.digits), divisor = word(b.digits), digits = 0;
    for (int i = 0; i < count; i++) {
        bool fits = rest >= divisor;
        digits = digits << 1 | fits;
        rest = (fits ? rest - divisor : rest) << 1;
    }
    category reciprocal = b.kind == zero ? infinite : b.kind == infinite ? zero : b.kind;
    return {kind_of_product(a.kind, reciprocal), a.negative != b.negative, a.exponent - b.exponent - count,
            digits << 1 | (rest != 0)};
}

/* Each of the COUNT digits takes two of the operand's. */
HIPSHIM_ROUNDING number root(number x, int count)
{
    if (x.kind != finite || x.negative)
        return x.negative && x.kind != zero ? number{not_a_number, false, 0, 0} : x;
    int shift = 10 + (x.exponent & 1);
    word unread = word(x.digits) << shift, rest = 0, digits = 0;
    for (int i = 0; i < count; i++, unread <<= 2) {
        word trial = digits << 2 | 1;
        rest = rest << 2 | unread >> 62;
        digits = digits << 1 | (rest >= trial);
        rest = rest >= trial ? rest - trial : rest;
    }
    return {finite, false, (x.exponent - shift) / 2 + 31 - count, digits << 1 | (rest || unread)};
}

} // namespace hipshim_rounding

/* As templates, these lose against a source's own functions of the same names. */
#define HIPSHIM_ONE_MODE(name, mode, Real, parameters, exact)                                                \
    template <class = void> HIPSHIM_ROUNDING Real name##_##mode parameters                                   \
    {                                                                                                        \
        using namespace hipshim_rounding;                                                                    \
        const hipshim_rounding::direction toward = hipshim_rounding::mode;                                   \
        return hipshim_rounding::rounded<Real>(exact, toward);                                               \
    }
#define HIPSHIM_MODES(name, Real, parameters, exact)                                                         \
    HIPSHIM_ONE_MODE(name, rz, Real, parameters, exact)                                                      \
    HIPSHIM_ONE_MODE(name, ru, Real, parameters, exact)                                                      \
    HIPSHIM_ONE_MODE(name, rd, Real, parameters, exact)
#define HIPSHIM_FUSED(name, Real)                                                                            \
    HIPSHIM_MODES(name, Real, (Real a, Real b, Real c),                                                      \
                  sum(product(unpacked(a), unpacked(b)), unpacked(c), toward))
#define HIPSHIM_OPERATIONS(prefix, Real, count)                                                              \
    HIPSHIM_MODES(prefix##add, Real, (Real a, Real b), sum(unpacked(a), unpacked(b), toward))                \
    HIPSHIM_MODES(prefix##sub, Real, (Real a, Real b), sum(unpacked(a), negated(unpacked(b)), toward))       \
    HIPSHIM_MODES(prefix##mul, Real, (Real a, Real b), product(unpacked(a), unpacked(b)))                    \
    HIPSHIM_MODES(prefix##div, Real, (Real a, Real b), quotient(unpacked(a), unpacked(b), count))            \
    HIPSHIM_MODES(prefix##rcp, Real, (Real a), quotient(unpacked(Real(1)), unpacked(a), count))              \
    HIPSHIM_MODES(prefix##sqrt, Real, (Real a), root(unpacked(a), count))

HIPSHIM_OPERATIONS(__f, float, 26)
HIPSHIM_OPERATIONS(__d, double, 55)
HIPSHIM_FUSED(__fmaf, float)
HIPSHIM_FUSED(__fmaf_ieee, float)
HIPSHIM_FUSED(__fma, double)

#undef HIPSHIM_OPERATIONS
#undef HIPSHIM_FUSED
#undef HIPSHIM_MODES
#undef HIPSHIM_ONE_MODE
#undef HIPSHIM_ROUNDING

#endif
#endif
