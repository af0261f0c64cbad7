/* The mathematical functions and intrinsics that HIP lacks, or whose types or results differ from CUDA's. */
#pragma GCC system_header

// clang-format off
/* HIP has only the pair of ints on the host, so min(0.5, 0.7) would be 0 there. */
#define HIPSHIM_EXTREMES(prefix, Result, Left, Right)                                                        \
    HIPSHIM_FUNCTION Result prefix##min(Left a, Right b) { return (Result)a < (Result)b ? a : b; }           \
    HIPSHIM_FUNCTION Result prefix##max(Left a, Right b) { return (Result)a > (Result)b ? a : b; }
#define HIPSHIM_INTEGER_EXTREMES(Signed)                                                                     \
    HIPSHIM_EXTREMES(, Signed, Signed, Signed)                                                               \
    HIPSHIM_EXTREMES(, unsigned Signed, unsigned Signed, unsigned Signed)                                    \
    HIPSHIM_EXTREMES(, unsigned Signed, Signed, unsigned Signed)                                             \
    HIPSHIM_EXTREMES(, unsigned Signed, unsigned Signed, Signed)
#define HIPSHIM_FLOAT_EXTREMES(Result, Left, Right, suffix)                                                  \
    HIPSHIM_FUNCTION Result min(Left a, Right b) { return __builtin_fmin##suffix(a, b); }                    \
    HIPSHIM_FUNCTION Result max(Left a, Right b) { return __builtin_fmax##suffix(a, b); }

HIPSHIM_INTEGER_EXTREMES(int)
HIPSHIM_INTEGER_EXTREMES(long)
HIPSHIM_INTEGER_EXTREMES(long long)
HIPSHIM_EXTREMES(u, unsigned, unsigned, unsigned)
HIPSHIM_EXTREMES(ll, long long, long long, long long)
HIPSHIM_EXTREMES(ull, unsigned long long, unsigned long long, unsigned long long)
HIPSHIM_FLOAT_EXTREMES(float, float, float, f)
HIPSHIM_FLOAT_EXTREMES(double, double, double, )
HIPSHIM_FLOAT_EXTREMES(double, float, double, )
HIPSHIM_FLOAT_EXTREMES(double, double, float, )
#undef HIPSHIM_FLOAT_EXTREMES
#undef HIPSHIM_INTEGER_EXTREMES
#undef HIPSHIM_EXTREMES

/* CUDA promotes a char, short, bool or enum. In device code, clang's templates keep the type of a pair and make
 * a double of two types. enable_if wins against them. The pack leaves max<short>(a, b) to other templates. */
#ifdef HIPSHIM_COMPILES_KERNELS
#define HIPSHIM_IS_PROMOTED(Type) (!__is_class(Type) && !__is_same(Type, decltype(+*(Type *)0)))
#define HIPSHIM_PROMOTING(name, Right, ...)                                                                  \
    template <int &...None, __VA_ARGS__>                                                                     \
    __device__ __forceinline__ decltype(+*(Left *)0 + +*(Right *)0) name(Left a, Right b)                    \
        __attribute__((enable_if(HIPSHIM_IS_PROMOTED(Left) || HIPSHIM_IS_PROMOTED(Right), "")))              \
    {                                                                                                        \
        return name(+a, +b);                                                                                 \
    }
HIPSHIM_PROMOTING(min, Left, class Left)
HIPSHIM_PROMOTING(max, Left, class Left)
HIPSHIM_PROMOTING(min, Right, class Left, class Right)
HIPSHIM_PROMOTING(max, Right, class Left, class Right)
#undef HIPSHIM_IS_PROMOTED
#undef HIPSHIM_PROMOTING
#endif

/* CUDA has these on the host too. */
#ifndef __HIPCC_RTC__
#define HIPSHIM_ON_HOST(name, ...)                                                                           \
    template <class = void> inline double name(double x) { return __VA_ARGS__; }                             \
    template <class = void> inline float name##f(float x) { return name((double)x); }
HIPSHIM_ON_HOST(rsqrt, 1 / sqrt(x))
HIPSHIM_ON_HOST(rcbrt, 1 / cbrt(x))
HIPSHIM_ON_HOST(normcdf, erfc(-x * sqrt(0.5)) / 2)
#undef HIPSHIM_ON_HOST
#endif

/* Without these, a float would get the function for doubles. */
#define HIPSHIM_FOR_FLOAT(name) HIPSHIM_FUNCTION float name(float x) { return name##f(x); }
HIPSHIM_FOR_FLOAT(rsqrt)
HIPSHIM_FOR_FLOAT(rcbrt)
HIPSHIM_FOR_FLOAT(exp10)
HIPSHIM_FOR_FLOAT(normcdf)
#undef HIPSHIM_FOR_FLOAT
#define HIPSHIM_FOR_FLOAT(name) HIPSHIM_DEVICE_FUNCTION float name(float x) { return name##f(x); }
HIPSHIM_FOR_FLOAT(sinpi)
HIPSHIM_FOR_FLOAT(cospi)
HIPSHIM_FOR_FLOAT(erfinv)
HIPSHIM_FOR_FLOAT(erfcinv)
HIPSHIM_FOR_FLOAT(erfcx)
HIPSHIM_FOR_FLOAT(normcdfinv)
HIPSHIM_FOR_FLOAT(j0)
HIPSHIM_FOR_FLOAT(j1)
HIPSHIM_FOR_FLOAT(y0)
HIPSHIM_FOR_FLOAT(y1)
HIPSHIM_FOR_FLOAT(cyl_bessel_i0)
HIPSHIM_FOR_FLOAT(cyl_bessel_i1)
#undef HIPSHIM_FOR_FLOAT
HIPSHIM_DEVICE_FUNCTION float jn(int order, float x) { return jnf(order, x); }
HIPSHIM_DEVICE_FUNCTION float yn(int order, float x) { return ynf(order, x); }
HIPSHIM_FUNCTION void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
HIPSHIM_DEVICE_FUNCTION void sincospi(float x, float *sine, float *cosine) { sincospif(x, sine, cosine); }

/* Since C++11 this is a double, but clang's is a float. The attribute makes this overload the better one. */
static __device__ __forceinline__ double pow(float base, int exponent) __attribute__((enable_if(true, "")))
{
    return pow((double)base, exponent);
}
namespace std { using ::pow; }

/* clang has declared the next group before this file is read, so only macros can replace it. Its sums and
 * products may be fused, its square root is approximate, its quotients follow --use_fast_math, and it
 * saturates a NaN to a NaN. */
#define HIPSHIM_UNFUSED(name, Value, operation)                                                              \
    HIPSHIM_DEVICE_FUNCTION Value hipshim_##name(Value a, Value b)                                           \
    {                                                                                                        \
        _Pragma("clang fp contract(off)")                                                                    \
        return a operation b;                                                                                \
    }
HIPSHIM_UNFUSED(fadd, float, +)
HIPSHIM_UNFUSED(fsub, float, -)
HIPSHIM_UNFUSED(fmul, float, *)
HIPSHIM_UNFUSED(dadd, double, +)
HIPSHIM_UNFUSED(dsub, double, -)
HIPSHIM_UNFUSED(dmul, double, *)
#undef HIPSHIM_UNFUSED
HIPSHIM_DEVICE_FUNCTION float hipshim_fdiv(float a, float b) { return (double)a / b; }
HIPSHIM_DEVICE_FUNCTION float hipshim_frcp(float x) { return 1.0 / x; }
HIPSHIM_DEVICE_FUNCTION float hipshim_fsqrt(float x) { return __builtin_sqrt((double)x); }
HIPSHIM_DEVICE_FUNCTION float hipshim_frsqrt(float x) { return 1 / __builtin_sqrt((double)x); }
HIPSHIM_DEVICE_FUNCTION float hipshim_saturate(float x) { return x > 0 ? x < 1 ? x : 1 : 0; }
#define __fadd_rn hipshim_fadd
#define __fsub_rn hipshim_fsub
#define __fmul_rn hipshim_fmul
#define __dadd_rn hipshim_dadd
#define __dsub_rn hipshim_dsub
#define __dmul_rn hipshim_dmul
#define __fdiv_rn hipshim_fdiv
#define __frcp_rn hipshim_frcp
#define __fsqrt_rn hipshim_fsqrt
#define __frsqrt_rn hipshim_frsqrt
#define __saturatef hipshim_saturate

/* HIP's results have the other signedness, or overflow in some releases. */
HIPSHIM_DEVICE_FUNCTION int __popc(unsigned x) { return __builtin_popcount(x); }
HIPSHIM_DEVICE_FUNCTION int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
HIPSHIM_DEVICE_FUNCTION int __ffs(int x) { return __builtin_ffs(x); }
HIPSHIM_DEVICE_FUNCTION int __ffsll(long long x) { return __builtin_ffsll(x); }
HIPSHIM_DEVICE_FUNCTION unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
HIPSHIM_DEVICE_FUNCTION int __hadd(int a, int b) { return ((long long)a + b) >> 1; }
HIPSHIM_DEVICE_FUNCTION int __rhadd(int a, int b) { return ((long long)a + b + 1) >> 1; }
HIPSHIM_DEVICE_FUNCTION unsigned __uhadd(unsigned a, unsigned b) { return ((long long)a + b) >> 1; }
HIPSHIM_DEVICE_FUNCTION unsigned __urhadd(unsigned a, unsigned b) { return ((long long)a + b + 1) >> 1; }
HIPSHIM_DEVICE_FUNCTION unsigned __sad(int a, int b, unsigned sum) { return sum + max(a, b) - min(a, b); }
HIPSHIM_DEVICE_FUNCTION unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + max(a, b) - min(a, b); }
HIPSHIM_DEVICE_FUNCTION unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (!offset)
        return base < 32 && mask >> base & 1 ? base : ~0u;
    for (const int step = offset < 0 ? -1 : 1; base < 32; base += step)
        if (mask >> base & 1 && !(offset -= step))
            return base;
    return ~0u;
}
// clang-format on
