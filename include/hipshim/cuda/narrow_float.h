/* A 16-bit float, its pair and their functions. fp16.h and bf16.h each include it once, with these macros:
 *
 * HIPSHIM_ONE, HIPSHIM_PAIR, and each with _RAW  the names of the types
 * HIPSHIM_NAME(before, after)                    a function's name, around "half" or "bfloat16"
 * HIPSHIM_BITS                                   the narrow<> of the format
 * HIPSHIM_CONVERTS, HIPSHIM_HAS_OPERATORS, HIPSHIM_HAS_PAIR_OPERATORS
 *
 * HIP's own are not used. Its conversions to integers ignore the rounding that their names ask for, several
 * comparisons treat a NaN otherwise, and its bfloat16 needs a recent HIP and clang. */
#pragma GCC system_header

// clang-format off
typedef struct __align__(2) { unsigned short x; } HIPSHIM_ONE_RAW;
typedef struct __align__(4) { unsigned short x, y; } HIPSHIM_PAIR_RAW;

#ifdef __cplusplus
extern "C++" {
#include "narrow_bits.h"

#define HIPSHIM_MEMBER __host__ __device__ __forceinline__
#define HIPSHIM_BITS_OF(value) static_cast<HIPSHIM_ONE_RAW>(value).x
#define HIPSHIM_WITH_BITS(bits) HIPSHIM_ONE(HIPSHIM_ONE_RAW{static_cast<unsigned short>(bits)})
#define HIPSHIM_FLOAT(value) HIPSHIM_BITS::to_float(HIPSHIM_BITS_OF(value))
#define HIPSHIM_RESULT(value) HIPSHIM_WITH_BITS(HIPSHIM_BITS::of_result(value))

struct __align__(2) HIPSHIM_ONE {
    HIPSHIM_ONE() = default;
    HIPSHIM_MEMBER constexpr HIPSHIM_ONE(const HIPSHIM_ONE_RAW &raw) : __x(raw.x) {}
    HIPSHIM_MEMBER HIPSHIM_ONE &operator=(const HIPSHIM_ONE_RAW &raw) { __x = raw.x; return *this; }
    HIPSHIM_MEMBER volatile HIPSHIM_ONE &operator=(const volatile HIPSHIM_ONE_RAW &raw) volatile { __x = raw.x; return *this; }
    HIPSHIM_MEMBER volatile HIPSHIM_ONE &operator=(const HIPSHIM_ONE_RAW &raw) volatile { __x = raw.x; return *this; }
    HIPSHIM_MEMBER operator HIPSHIM_ONE_RAW() const { return {__x}; }
    HIPSHIM_MEMBER operator HIPSHIM_ONE_RAW() const volatile { return {__x}; }
#if HIPSHIM_CONVERTS
    HIPSHIM_MEMBER HIPSHIM_ONE(float value) : __x(HIPSHIM_BITS::of_float(value)) {}
    HIPSHIM_MEMBER HIPSHIM_ONE(double value) : __x(HIPSHIM_BITS::of_double(value, hipshim_cuda::round_rn)) {}
    HIPSHIM_MEMBER HIPSHIM_ONE &operator=(float value) { return *this = HIPSHIM_ONE(value); }
    HIPSHIM_MEMBER HIPSHIM_ONE &operator=(double value) { return *this = HIPSHIM_ONE(value); }
    /* From the other kind of 16-bit float. */
    typedef void hipshim_is_narrow;
    template <class Other, class = typename Other::hipshim_is_narrow>
    HIPSHIM_MEMBER explicit HIPSHIM_ONE(const Other &other) : HIPSHIM_ONE(other.operator float()) {}
    HIPSHIM_MEMBER operator float() const { return HIPSHIM_BITS::to_float(__x); }
    HIPSHIM_MEMBER constexpr operator bool() const { return (__x & 0x7fff) != 0; }
#define HIPSHIM_TO(Integer)                                                                                  \
    HIPSHIM_MEMBER operator Integer() const { return HIPSHIM_BITS::to_integer<Integer>(__x, hipshim_cuda::round_rz); }
#define HIPSHIM_FROM(Integer)                                                                                \
    HIPSHIM_MEMBER HIPSHIM_ONE(Integer value) : __x(HIPSHIM_BITS::of_integer(value, hipshim_cuda::round_rn)) {} \
    HIPSHIM_MEMBER HIPSHIM_ONE &operator=(Integer value) { return *this = HIPSHIM_ONE(value); }
#define HIPSHIM_BOTH(Integer) HIPSHIM_TO(Integer) HIPSHIM_FROM(Integer) HIPSHIM_TO(unsigned Integer) HIPSHIM_FROM(unsigned Integer)
    HIPSHIM_TO(char) HIPSHIM_TO(signed char) HIPSHIM_TO(unsigned char)
    HIPSHIM_BOTH(short) HIPSHIM_BOTH(int) HIPSHIM_BOTH(long) HIPSHIM_BOTH(long long)
#undef HIPSHIM_BOTH
#undef HIPSHIM_FROM
#undef HIPSHIM_TO
#endif

  protected:
    unsigned short __x;
};

struct __align__(4) HIPSHIM_PAIR {
    HIPSHIM_ONE x, y;
    HIPSHIM_PAIR() = default;
    HIPSHIM_MEMBER constexpr HIPSHIM_PAIR(const HIPSHIM_ONE &low, const HIPSHIM_ONE &high) : x(low), y(high) {}
    HIPSHIM_MEMBER HIPSHIM_PAIR(const HIPSHIM_PAIR_RAW &raw) : x(HIPSHIM_WITH_BITS(raw.x)), y(HIPSHIM_WITH_BITS(raw.y)) {}
    HIPSHIM_MEMBER operator HIPSHIM_PAIR_RAW() const { return {HIPSHIM_BITS_OF(x), HIPSHIM_BITS_OF(y)}; }
};

/* Conversions. */
#define HIPSHIM_ROUNDED(word, Integer, mode)                                                                 \
    HIPSHIM_FUNCTION Integer HIPSHIM_NAME(__, 2##word##_##mode)(HIPSHIM_ONE a)                               \
    { return HIPSHIM_BITS::to_integer<Integer>(HIPSHIM_BITS_OF(a), hipshim_cuda::round_##mode); }            \
    HIPSHIM_FUNCTION HIPSHIM_ONE HIPSHIM_NAME(__##word##2, _##mode)(Integer a)                               \
    { return HIPSHIM_WITH_BITS(HIPSHIM_BITS::of_integer(a, hipshim_cuda::round_##mode)); }
#define HIPSHIM_ROUNDING(mode)                                                                               \
    HIPSHIM_ROUNDED(short, short, mode) HIPSHIM_ROUNDED(ushort, unsigned short, mode)                        \
    HIPSHIM_ROUNDED(int, int, mode) HIPSHIM_ROUNDED(uint, unsigned, mode)                                    \
    HIPSHIM_ROUNDED(ll, long long, mode) HIPSHIM_ROUNDED(ull, unsigned long long, mode)                      \
    HIPSHIM_FUNCTION HIPSHIM_ONE HIPSHIM_NAME(__float2, _##mode)(float a)                                    \
    {                                                                                                        \
        using namespace hipshim_cuda;                                                                        \
        return HIPSHIM_WITH_BITS(round_##mode == round_rn ? HIPSHIM_BITS::of_float(a) : HIPSHIM_BITS::of_double(a, round_##mode)); \
    }
HIPSHIM_ROUNDING(rn) HIPSHIM_ROUNDING(rz) HIPSHIM_ROUNDING(rd) HIPSHIM_ROUNDING(ru)
#undef HIPSHIM_ROUNDING
#undef HIPSHIM_ROUNDED

#define HIPSHIM_DEFINE(Result, name, parameters, ...) HIPSHIM_FUNCTION Result name parameters { return __VA_ARGS__; }
#define HIPSHIM_OF_FLOAT HIPSHIM_NAME(__float2, _rn)
HIPSHIM_DEFINE(HIPSHIM_ONE, HIPSHIM_NAME(__float2, ), (float a), HIPSHIM_OF_FLOAT(a))
HIPSHIM_DEFINE(HIPSHIM_ONE, HIPSHIM_NAME(__double2, ), (double a), HIPSHIM_WITH_BITS(HIPSHIM_BITS::of_double(a, hipshim_cuda::round_rn)))
HIPSHIM_DEFINE(float, HIPSHIM_NAME(__, 2float), (HIPSHIM_ONE a), HIPSHIM_FLOAT(a))
HIPSHIM_DEFINE(HIPSHIM_ONE, HIPSHIM_NAME(__short_as_, ), (short a), HIPSHIM_WITH_BITS(a))
HIPSHIM_DEFINE(HIPSHIM_ONE, HIPSHIM_NAME(__ushort_as_, ), (unsigned short a), HIPSHIM_WITH_BITS(a))
HIPSHIM_DEFINE(short, HIPSHIM_NAME(__, _as_short), (HIPSHIM_ONE a), HIPSHIM_BITS_OF(a))
HIPSHIM_DEFINE(unsigned short, HIPSHIM_NAME(__, _as_ushort), (HIPSHIM_ONE a), HIPSHIM_BITS_OF(a))
HIPSHIM_DEFINE(HIPSHIM_PAIR, HIPSHIM_NAME(make_, 2), (HIPSHIM_ONE a, HIPSHIM_ONE b), {a, b})
HIPSHIM_DEFINE(HIPSHIM_PAIR, HIPSHIM_NAME(__halves2, 2), (HIPSHIM_ONE a, HIPSHIM_ONE b), {a, b})
HIPSHIM_DEFINE(HIPSHIM_PAIR, HIPSHIM_NAME(__floats2, 2_rn), (float a, float b), {HIPSHIM_OF_FLOAT(a), HIPSHIM_OF_FLOAT(b)})
HIPSHIM_DEFINE(HIPSHIM_PAIR, HIPSHIM_NAME(__float2, 2_rn), (float a), {HIPSHIM_OF_FLOAT(a), HIPSHIM_OF_FLOAT(a)})
HIPSHIM_DEFINE(HIPSHIM_PAIR, HIPSHIM_NAME(__float22, 2_rn), (float2 a), {HIPSHIM_OF_FLOAT(a.x), HIPSHIM_OF_FLOAT(a.y)})
HIPSHIM_DEFINE(float2, HIPSHIM_NAME(__, 22float2), (HIPSHIM_PAIR a), {HIPSHIM_FLOAT(a.x), HIPSHIM_FLOAT(a.y)})
HIPSHIM_DEFINE(float, __low2float, (HIPSHIM_PAIR a), HIPSHIM_FLOAT(a.x))
HIPSHIM_DEFINE(float, __high2float, (HIPSHIM_PAIR a), HIPSHIM_FLOAT(a.y))
HIPSHIM_DEFINE(HIPSHIM_ONE, HIPSHIM_NAME(__low2, ), (HIPSHIM_PAIR a), a.x)
HIPSHIM_DEFINE(HIPSHIM_ONE, HIPSHIM_NAME(__high2, ), (HIPSHIM_PAIR a), a.y)
HIPSHIM_DEFINE(HIPSHIM_PAIR, HIPSHIM_NAME(__low2, 2), (HIPSHIM_PAIR a), {a.x, a.x})
HIPSHIM_DEFINE(HIPSHIM_PAIR, HIPSHIM_NAME(__high2, 2), (HIPSHIM_PAIR a), {a.y, a.y})
HIPSHIM_DEFINE(HIPSHIM_PAIR, HIPSHIM_NAME(__lows2, 2), (HIPSHIM_PAIR a, HIPSHIM_PAIR b), {a.x, b.x})
HIPSHIM_DEFINE(HIPSHIM_PAIR, HIPSHIM_NAME(__highs2, 2), (HIPSHIM_PAIR a, HIPSHIM_PAIR b), {a.y, b.y})
HIPSHIM_DEFINE(HIPSHIM_PAIR, __lowhigh2highlow, (HIPSHIM_PAIR a), {a.y, a.x})
#undef HIPSHIM_OF_FLOAT

/* Each of these defines a function, and the one that applies it to both members of a pair. */
#define HIPSHIM_UNARY(name, pair_name, ...)                                                                  \
    HIPSHIM_DEFINE(HIPSHIM_ONE, name, (HIPSHIM_ONE a), __VA_ARGS__)                                          \
    HIPSHIM_DEFINE(HIPSHIM_PAIR, pair_name, (HIPSHIM_PAIR a), {name(a.x), name(a.y)})
#define HIPSHIM_BINARY(name, pair_name, ...)                                                                 \
    HIPSHIM_DEFINE(HIPSHIM_ONE, name, (HIPSHIM_ONE a, HIPSHIM_ONE b), __VA_ARGS__)                           \
    HIPSHIM_DEFINE(HIPSHIM_PAIR, pair_name, (HIPSHIM_PAIR a, HIPSHIM_PAIR b), {name(a.x, b.x), name(a.y, b.y)})
#define HIPSHIM_TERNARY(name, pair_name, ...)                                                                \
    HIPSHIM_DEFINE(HIPSHIM_ONE, name, (HIPSHIM_ONE a, HIPSHIM_ONE b, HIPSHIM_ONE c), __VA_ARGS__)            \
    HIPSHIM_DEFINE(HIPSHIM_PAIR, pair_name, (HIPSHIM_PAIR a, HIPSHIM_PAIR b, HIPSHIM_PAIR c),                \
                   {name(a.x, b.x, c.x), name(a.y, b.y, c.y)})
#define HIPSHIM_SATURATED(value) HIPSHIM_WITH_BITS(HIPSHIM_BITS::saturated(HIPSHIM_BITS_OF(value)))
#define HIPSHIM_TRUTH(holds) HIPSHIM_WITH_BITS((holds) ? HIPSHIM_BITS::one : 0)

#ifdef HIPSHIM_DEVICE_PASS
#define HIPSHIM_UNFUSED(word, sign) hipshim_f##word(HIPSHIM_FLOAT(a), HIPSHIM_FLOAT(b))
#else
#define HIPSHIM_UNFUSED(word, sign) HIPSHIM_FLOAT(a) sign HIPSHIM_FLOAT(b)
#endif

/* A float has enough bits that rounding twice gives the same result as rounding once. */
#define HIPSHIM_ARITHMETIC(word, sign)                                                                       \
    HIPSHIM_BINARY(__h##word, __h##word##2, HIPSHIM_RESULT(HIPSHIM_FLOAT(a) sign HIPSHIM_FLOAT(b)))          \
    HIPSHIM_BINARY(__h##word##_rn, __h##word##2_rn, HIPSHIM_RESULT(HIPSHIM_UNFUSED(word, sign))) \
    HIPSHIM_BINARY(__h##word##_sat, __h##word##2_sat, HIPSHIM_SATURATED(__h##word(a, b)))
HIPSHIM_ARITHMETIC(add, +) HIPSHIM_ARITHMETIC(sub, -) HIPSHIM_ARITHMETIC(mul, *)
#undef HIPSHIM_ARITHMETIC
#undef HIPSHIM_UNFUSED
HIPSHIM_BINARY(__hdiv, __h2div, HIPSHIM_RESULT(HIPSHIM_FLOAT(a) / HIPSHIM_FLOAT(b)))
HIPSHIM_UNARY(__hneg, __hneg2, HIPSHIM_WITH_BITS(HIPSHIM_BITS_OF(a) ^ HIPSHIM_BITS::sign))
HIPSHIM_UNARY(__habs, __habs2, HIPSHIM_WITH_BITS(HIPSHIM_BITS_OF(a) & ~HIPSHIM_BITS::sign))
HIPSHIM_TERNARY(__hfma, __hfma2, HIPSHIM_WITH_BITS(HIPSHIM_BITS::fused(HIPSHIM_BITS_OF(a), HIPSHIM_BITS_OF(b), HIPSHIM_BITS_OF(c))))
HIPSHIM_TERNARY(__hfma_sat, __hfma2_sat, HIPSHIM_SATURATED(__hfma(a, b, c)))

HIPSHIM_DEFINE(bool, __hisnan, (HIPSHIM_ONE a), HIPSHIM_BITS::is_nan(HIPSHIM_BITS_OF(a)))
HIPSHIM_DEFINE(HIPSHIM_PAIR, __hisnan2, (HIPSHIM_PAIR a), {HIPSHIM_TRUTH(__hisnan(a.x)), HIPSHIM_TRUTH(__hisnan(a.y))})
HIPSHIM_DEFINE(int, __hisinf, (HIPSHIM_ONE a),
               (HIPSHIM_BITS_OF(a) == HIPSHIM_BITS::infinity) - (HIPSHIM_BITS_OF(__hneg(a)) == HIPSHIM_BITS::infinity))

#define HIPSHIM_EXTREME(word, wants_greater)                                                                 \
    HIPSHIM_BINARY(__h##word, __h##word##2, HIPSHIM_WITH_BITS(HIPSHIM_BITS::extreme(HIPSHIM_BITS_OF(a), HIPSHIM_BITS_OF(b), wants_greater))) \
    HIPSHIM_BINARY(__h##word##_nan, __h##word##2_nan, __hisnan(a) || __hisnan(b) ? HIPSHIM_WITH_BITS(HIPSHIM_BITS::nan) : __h##word(a, b))
HIPSHIM_EXTREME(max, true) HIPSHIM_EXTREME(min, false)
#undef HIPSHIM_EXTREME

/* A comparison with a NaN is false, or true if its name ends in u. */
#define HIPSHIM_TEST(word, ...)                                                                              \
    HIPSHIM_DEFINE(bool, __h##word, (HIPSHIM_ONE a, HIPSHIM_ONE b), __VA_ARGS__)                             \
    HIPSHIM_DEFINE(bool, __hb##word##2, (HIPSHIM_PAIR a, HIPSHIM_PAIR b), __h##word(a.x, b.x) && __h##word(a.y, b.y)) \
    HIPSHIM_DEFINE(HIPSHIM_PAIR, __h##word##2, (HIPSHIM_PAIR a, HIPSHIM_PAIR b),                             \
                   {HIPSHIM_TRUTH(__h##word(a.x, b.x)), HIPSHIM_TRUTH(__h##word(a.y, b.y))})
#define HIPSHIM_COMPARISON(word, opposite, ...)                                                              \
    HIPSHIM_TEST(word, __VA_ARGS__(HIPSHIM_FLOAT(a), HIPSHIM_FLOAT(b))) HIPSHIM_TEST(opposite##u, !__h##word(a, b))
#define HIPSHIM_IS_EQUAL(a, b) a == b
HIPSHIM_COMPARISON(eq, ne, HIPSHIM_IS_EQUAL) HIPSHIM_COMPARISON(ne, eq, __builtin_islessgreater)
HIPSHIM_COMPARISON(lt, ge, __builtin_isless) HIPSHIM_COMPARISON(ge, lt, __builtin_isgreaterequal)
HIPSHIM_COMPARISON(gt, le, __builtin_isgreater) HIPSHIM_COMPARISON(le, gt, __builtin_islessequal)
#undef HIPSHIM_IS_EQUAL
#undef HIPSHIM_COMPARISON
#undef HIPSHIM_TEST

#define HIPSHIM_OPERATOR(Value, sign, function)                                                              \
    HIPSHIM_DEFINE(Value, operator sign, (const Value &a, const Value &b), function(a, b))                   \
    HIPSHIM_DEFINE(Value &, operator sign##=, (Value &a, const Value &b), a = function(a, b))
#define HIPSHIM_RELATION(Value, sign, function) HIPSHIM_DEFINE(bool, operator sign, (const Value &a, const Value &b), function(a, b))
#define HIPSHIM_STEP(Value, sign, one)                                                                       \
    HIPSHIM_DEFINE(Value &, operator sign##sign, (Value &a), a sign##= one)                                  \
    HIPSHIM_FUNCTION Value operator sign##sign(Value &a, int) { Value old = a; sign##sign a; return old; }
#define HIPSHIM_OPERATORS(Value, two, all, one)                                                              \
    HIPSHIM_OPERATOR(Value, +, __hadd##two) HIPSHIM_OPERATOR(Value, -, __hsub##two)                          \
    HIPSHIM_OPERATOR(Value, *, __hmul##two) HIPSHIM_OPERATOR(Value, /, __h##two##div)                        \
    HIPSHIM_RELATION(Value, ==, __h##all##eq##two) HIPSHIM_RELATION(Value, !=, __h##all##neu##two)           \
    HIPSHIM_RELATION(Value, <, __h##all##lt##two) HIPSHIM_RELATION(Value, <=, __h##all##le##two)             \
    HIPSHIM_RELATION(Value, >, __h##all##gt##two) HIPSHIM_RELATION(Value, >=, __h##all##ge##two)             \
    HIPSHIM_STEP(Value, +, one) HIPSHIM_STEP(Value, -, one)                                                  \
    HIPSHIM_DEFINE(Value, operator+, (const Value &a), a) HIPSHIM_DEFINE(Value, operator-, (const Value &a), __hneg##two(a))
#if HIPSHIM_HAS_OPERATORS
HIPSHIM_OPERATORS(HIPSHIM_ONE, , , HIPSHIM_TRUTH(true))
#endif
#if HIPSHIM_HAS_PAIR_OPERATORS
HIPSHIM_OPERATORS(HIPSHIM_PAIR, 2, b, HIPSHIM_PAIR(HIPSHIM_TRUTH(true), HIPSHIM_TRUTH(true)))
#endif
#undef HIPSHIM_OPERATORS
#undef HIPSHIM_STEP
#undef HIPSHIM_RELATION
#undef HIPSHIM_OPERATOR

#ifdef HIPSHIM_COMPILES_KERNELS
#define HIPSHIM_MATH(word) HIPSHIM_UNARY(h##word, h2##word, HIPSHIM_RESULT(word##f(HIPSHIM_FLOAT(a))))
HIPSHIM_MATH(ceil) HIPSHIM_MATH(floor) HIPSHIM_MATH(rint) HIPSHIM_MATH(trunc) HIPSHIM_MATH(sqrt) HIPSHIM_MATH(rsqrt)
HIPSHIM_MATH(exp) HIPSHIM_MATH(exp2) HIPSHIM_MATH(exp10) HIPSHIM_MATH(log) HIPSHIM_MATH(log2) HIPSHIM_MATH(log10)
HIPSHIM_MATH(sin) HIPSHIM_MATH(cos)
#undef HIPSHIM_MATH
HIPSHIM_UNARY(hrcp, h2rcp, HIPSHIM_RESULT(1 / HIPSHIM_FLOAT(a)))

#define HIPSHIM_ATOMIC_ADD(Value, Word, add)                                                                 \
    HIPSHIM_DEVICE_FUNCTION Value atomicAdd(Value *address, Value value)                                     \
    {                                                                                                        \
        Word *word = reinterpret_cast<Word *>(address);                                                      \
        Word old = __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT), expected;            \
        do {                                                                                                 \
            expected = old;                                                                                  \
            old = atomicCAS(word, old, __builtin_bit_cast(Word, add(__builtin_bit_cast(Value, old), value))); \
        } while (old != expected);                                                                           \
        return __builtin_bit_cast(Value, old);                                                               \
    }
HIPSHIM_ATOMIC_ADD(HIPSHIM_ONE, unsigned short, __hadd)
HIPSHIM_ATOMIC_ADD(HIPSHIM_PAIR, unsigned, __hadd2)
#undef HIPSHIM_ATOMIC_ADD
#endif
// clang-format on

#undef HIPSHIM_TRUTH
#undef HIPSHIM_SATURATED
#undef HIPSHIM_TERNARY
#undef HIPSHIM_BINARY
#undef HIPSHIM_UNARY
#undef HIPSHIM_DEFINE
#undef HIPSHIM_RESULT
#undef HIPSHIM_FLOAT
#undef HIPSHIM_WITH_BITS
#undef HIPSHIM_BITS_OF
#undef HIPSHIM_MEMBER
}
#endif

#undef HIPSHIM_HAS_PAIR_OPERATORS
#undef HIPSHIM_HAS_OPERATORS
#undef HIPSHIM_CONVERTS
#undef HIPSHIM_BITS
#undef HIPSHIM_NAME
#undef HIPSHIM_PAIR_RAW
#undef HIPSHIM_ONE_RAW
#undef HIPSHIM_PAIR
#undef HIPSHIM_ONE
