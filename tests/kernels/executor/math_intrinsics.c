/* The intrinsics that work on each element by itself. The GPU's approximations, such as its reciprocal, are
 * computed exactly here, so their last bit can differ. */
#include "elementwise.h"

static unsigned leading_zeros(word value, unsigned bits)
{
    for (; value; value >>= 1)
        bits--;
    return bits;
}

static unsigned count_ones(word value)
{
    return __builtin_popcountll(value) + __builtin_popcountll(value >> 64);
}

static word reverse(word value, unsigned bits, unsigned unit)
{
    word reversed = 0;
    for (unsigned at = 0; at < bits; at += unit)
        reversed = reversed << unit | low_bits(value >> at, unit);
    return reversed;
}

/* The high half of HIGH:LOW << DISTANCE. */
static word funnel(word high, word low, unsigned distance, unsigned bits)
{
    return distance == 0 ? high : distance == bits ? low : high << distance | low >> (bits - distance);
}

static word saturate(signed_word value, unsigned bits)
{
    signed_word largest = (signed_word)low_bits(~(word)0, bits - 1);
    return value > largest ? largest : value < ~largest ? ~largest : value;
}

/* A NaN loses, and -0 is less than +0. */
static double lesser(double a, double b)
{
    return isnan(b) || a < b || (a == b && signbit(a)) ? a : b;
}

static double greater(double a, double b)
{
    return -lesser(-a, -b);
}

static double fraction_of(double real)
{
    return frexp(real, &(int){0});
}

static int exponent_of(double real)
{
    return isfinite(real) && real != 0 ? ilogb(real) + 1 : 0;
}

/* The mask's bits are: signalling NaN, quiet NaN, and then the classes from -infinity up to +infinity. */
static word is_in_class(const struct instruction *instruction, const word *x)
{
    word infinity = from_real(INFINITY, TYPE(0)), smallest_normal = infinity & -infinity;
    word magnitude = x[0] & ~SIGN_BIT;
    if (magnitude > infinity)
        return x[1] >> (magnitude & smallest_normal >> 1 ? 1 : 0);
    unsigned from_zero = (magnitude > 0) + (magnitude >= smallest_normal) + (magnitude == infinity);
    return x[1] >> (x[0] & SIGN_BIT ? 5 - from_zero : 6 + from_zero);
}

/* Each byte of SELECTORS chooses one of the eight BYTES, the sign of one of their halves, or a constant. */
static word choose_bytes(uint64_t bytes, unsigned selectors)
{
    word chosen = 0;
    for (unsigned at = 0; at < 32; at += 8) {
        unsigned which = selectors >> at & 0xff;
        unsigned byte = which < 8    ? bytes >> which * 8
                        : which < 12 ? -(bytes >> ((which - 8) * 16 + 15) & 1)
                                     : (which > 12) * 0xffU;
        chosen |= (word)(byte & 0xff) << at;
    }
    return chosen;
}

/* The GPU's sine and cosine take whole turns. */
static double radians(double turns)
{
    return remainder(turns, 1) * 2 * M_PI;
}

// clang-format off
BITS_FUNCTION(first, x[0])
BITS_FUNCTION(absolute, SIGNED(0) < 0 ? -x[0] : x[0])
BITS_FUNCTION(unsigned_min, x[0] < x[1] ? x[0] : x[1])
BITS_FUNCTION(unsigned_max, x[0] > x[1] ? x[0] : x[1])
BITS_FUNCTION(signed_min, SIGNED(0) < SIGNED(1) ? x[0] : x[1])
BITS_FUNCTION(signed_max, SIGNED(0) > SIGNED(1) ? x[0] : x[1])
BITS_FUNCTION(unsigned_order, (x[0] > x[1]) - (x[0] < x[1]))
BITS_FUNCTION(signed_order, (SIGNED(0) > SIGNED(1)) - (SIGNED(0) < SIGNED(1)))
BITS_FUNCTION(unsigned_add_sat, low_bits(x[0] + x[1], BITS) < x[0] ? ~(word)0 : x[0] + x[1])
BITS_FUNCTION(unsigned_sub_sat, x[0] < x[1] ? 0 : x[0] - x[1])
BITS_FUNCTION(signed_add_sat, saturate(SIGNED(0) + SIGNED(1), BITS))
BITS_FUNCTION(signed_sub_sat, saturate(SIGNED(0) - SIGNED(1), BITS))
BITS_FUNCTION(to_unsigned_sat, real_to_integer(instruction, x, false))
BITS_FUNCTION(to_signed_sat, real_to_integer(instruction, x, true))
BITS_FUNCTION(ones, count_ones(x[0]))
BITS_FUNCTION(high_zeros, leading_zeros(x[0], BITS))
BITS_FUNCTION(low_zeros, count_ones(low_bits(~x[0] & (x[0] - 1), BITS)))
BITS_FUNCTION(reverse_bits, reverse(x[0], BITS, 1))
BITS_FUNCTION(reverse_bytes, reverse(x[0], BITS, 8))
BITS_FUNCTION(funnel_left, funnel(x[0], x[1], x[2] % BITS, BITS))
BITS_FUNCTION(funnel_right, funnel(x[0], x[1], BITS - x[2] % BITS, BITS))
BITS_FUNCTION(bit_field, low_bits(x[0] >> x[1] % BITS, x[2] % BITS))
BITS_FUNCTION(signed_bit_field, x[2] % BITS ? with_sign(SIGNED(0) >> x[1] % BITS, x[2] % BITS) : 0)
BITS_FUNCTION(align_bits, funnel(x[0], x[1], BITS - x[2] % BITS, BITS))
BITS_FUNCTION(permute_bytes, choose_bytes(x[0] << 32 | x[1], x[2]))
BITS_FUNCTION(mask_pointer, x[0] & x[1])
BITS_FUNCTION(is_shared, is_in_space(x[0], SPACE_SHARED))
BITS_FUNCTION(is_private, is_in_space(x[0], SPACE_PRIVATE))
BITS_FUNCTION(absolute_real, x[0] & ~SIGN_BIT)
BITS_FUNCTION(copy_sign, (x[0] & ~SIGN_BIT) | (x[1] & SIGN_BIT))
BITS_FUNCTION(exponent, exponent_of(REAL(0)))
REAL_FUNCTION(fraction, fraction_of(REAL(0)))
REAL_FUNCTION(canonical, REAL(0))
REAL_FUNCTION(real_min, lesser(REAL(0), REAL(1)))
REAL_FUNCTION(real_max, greater(REAL(0), REAL(1)))
REAL_FUNCTION(fused, BITS == 32 ? fmaf((float)REAL(0), (float)REAL(1), (float)REAL(2)) : fma(REAL(0), REAL(1), REAL(2)))
REAL_FUNCTION(median, greater(lesser(REAL(0), REAL(1)), lesser(greater(REAL(0), REAL(1)), REAL(2))))
REAL_FUNCTION(min_or_nan, isunordered(REAL(0), REAL(1)) ? NAN : lesser(REAL(0), REAL(1)))
REAL_FUNCTION(max_or_nan, isunordered(REAL(0), REAL(1)) ? NAN : greater(REAL(0), REAL(1)))
REAL_FUNCTION(above_floor, REAL(0) - floor(REAL(0)))
REAL_FUNCTION(sine_of_turns, sin(radians(REAL(0))))
REAL_FUNCTION(cosine_of_turns, cos(radians(REAL(0))))
REAL_FUNCTION(scale, ldexp(REAL(0), (int)SIGNED(1)))
REAL_FUNCTION(reciprocal, 1 / REAL(0))
REAL_FUNCTION(reciprocal_root, 1 / sqrt(REAL(0)))
REAL_FUNCTION(by_c_library, (*(double (*const *)(double))instruction->detail)(REAL(0)))

static const struct {
    const char *name;
    element_function *compute;
} intrinsics[] = {
    {"expect", first}, {"abs", absolute}, {"ptrmask", mask_pointer},
    {"umin", unsigned_min}, {"umax", unsigned_max}, {"smin", signed_min}, {"smax", signed_max},
    {"ucmp", unsigned_order}, {"scmp", signed_order},
    {"uadd.sat", unsigned_add_sat}, {"usub.sat", unsigned_sub_sat},
    {"sadd.sat", signed_add_sat}, {"ssub.sat", signed_sub_sat},
    {"fptoui.sat", to_unsigned_sat}, {"fptosi.sat", to_signed_sat},
    {"ctpop", ones}, {"ctlz", high_zeros}, {"cttz", low_zeros},
    {"bitreverse", reverse_bits}, {"bswap", reverse_bytes}, {"fshl", funnel_left}, {"fshr", funnel_right},
    {"amdgcn.ubfe", bit_field}, {"amdgcn.is.shared", is_shared}, {"amdgcn.is.private", is_private},
    {"fabs", absolute_real}, {"copysign", copy_sign}, {"canonicalize", canonical},
    {"is.fpclass", is_in_class}, {"amdgcn.class", is_in_class},
    {"minnum", real_min}, {"maxnum", real_max}, {"minimumnum", real_min}, {"maximumnum", real_max},
    {"fma", fused}, {"fmuladd", fused}, {"ldexp", scale},
    {"amdgcn.frexp.exp", exponent}, {"amdgcn.frexp.mant", fraction},
    {"amdgcn.sbfe", signed_bit_field}, {"amdgcn.alignbit", align_bits}, {"amdgcn.perm", permute_bytes},
    {"amdgcn.fmed3", median}, {"minimum", min_or_nan}, {"maximum", max_or_nan}, {"amdgcn.fract", above_floor},
    {"amdgcn.sin", sine_of_turns}, {"amdgcn.cos", cosine_of_turns},
    {"amdgcn.rcp", reciprocal}, {"amdgcn.rsq", reciprocal_root},
};

static const struct {
    const char *name;
    double (*compute)(double);
} in_c_library[] = {
    {"floor", floor}, {"ceil", ceil}, {"trunc", trunc}, {"round", round},
    {"rint", rint}, {"nearbyint", rint}, {"roundeven", rint},
    {"sqrt", sqrt}, {"sin", sin}, {"cos", cos},
    {"exp", exp}, {"exp2", exp2}, {"exp10", exp10}, {"log", log}, {"log2", log2}, {"log10", log10},
    {"amdgcn.sqrt", sqrt}, {"amdgcn.exp2", exp2}, {"amdgcn.log", log2},
};
// clang-format on

/* The result is a struct of two numbers, of which the second starts at the size of the first. */
static void set_pair(struct wave *wave, const struct instruction *instruction, unsigned lane, word head,
                     word tail, size_t tail_size)
{
    unsigned char *pair = bytes_of(wave->frame, &instruction->result, lane);
    size_t head_size = TYPE(0)->size;
    memcpy(pair, &head, head_size);
    memcpy(pair + (head_size > tail_size ? head_size : tail_size), &tail, tail_size);
}

static void split_real(struct wave *wave, const struct instruction *instruction)
{
    for_each_lane (lane, wave->frame->active) {
        double real = to_real(operand(wave, instruction, 0, lane), TYPE(0));
        set_pair(wave, instruction, lane, from_real(fraction_of(real), TYPE(0)), exponent_of(real),
                 sizeof(int));
    }
}

/* The detail is the name without "llvm.", such as "sadd.with.overflow". */
static void check_overflow(struct wave *wave, const struct instruction *instruction)
{
    const char *name = instruction->detail;
    bool is_signed = name[0] == 's';
    for_each_lane (lane, wave->frame->active) {
        word a = operand(wave, instruction, 0, lane), b = operand(wave, instruction, 1, lane);
        if (is_signed) {
            a = with_sign(a, BITS);
            b = with_sign(b, BITS);
        }
        word exact = name[1] == 'a' ? a + b : name[1] == 's' ? a - b : a * b;
        word kept = is_signed ? (word)with_sign(exact, BITS) : low_bits(exact, BITS);
        set_pair(wave, instruction, lane, exact, kept != exact, 1);
    }
}

static bool choose_pair(struct instruction *instruction, const char *name)
{
    if (!instruction->operand_count || TYPE(0)->count > 1 || BITS > 64)
        return false;
    if (is_intrinsic(name, "frexp"))
        instruction->run = split_real;
    else if (strncmp(name, "llvm.", strlen("llvm.")) == 0 && strstr(name, ".with.overflow."))
        instruction->run = check_overflow;
    else
        return false;
    instruction->detail = name + strlen("llvm.");
    return true;
}

bool choose_math_intrinsic(struct instruction *instruction, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(intrinsics); i++)
        if (is_intrinsic(name, intrinsics[i].name))
            instruction->compute = intrinsics[i].compute;
    for (size_t i = 0; i < COUNT_OF(in_c_library); i++) {
        if (is_intrinsic(name, in_c_library[i].name)) {
            instruction->compute = by_c_library;
            instruction->detail = &in_c_library[i].compute;
        }
    }
    if (!instruction->compute)
        return choose_pair(instruction, name);
    instruction->run = run_elementwise;
    return true;
}
