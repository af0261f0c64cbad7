/* Conversions with a named rounding, such as __float2int_rn. HIP's do not saturate, and in some releases they
 * ignore the rounding. */
#pragma GCC system_header

// clang-format off
namespace hipshim_cuda
{

/* A NaN gives the highest bit alone if either type has 64 bits, and otherwise 0. */
template <class Integer, class Real> __device__ __forceinline__ Integer saturated_integer(Real whole)
{
    const bool is_signed = (Integer)-1 < 0;
    const Integer highest = ~0ull >> (64 - 8 * sizeof(Integer) + is_signed), lowest = ~highest;
    if (whole != whole)
        return sizeof(Integer) == 8 || sizeof(Real) == 8 ? 1ull << (8 * sizeof(Integer) - 1) : 0;
    return whole >= (Real)highest ? highest : whole <= (Real)lowest ? lowest : (Integer)whole;
}

/* TOWARD is 1 to round up, -1 to round down, and 0 to round toward zero. */
template <class Real, class Integer> __device__ __forceinline__ Real directed(Integer value, int toward)
{
    const unsigned long long size = value < 0 ? 0 - (unsigned long long)value : value;
    const int excess = 64 - __builtin_clzll(size | 1) - (sizeof(Real) == 4 ? 24 : 53);
    const unsigned long long unit = excess > 0 ? 1ull << excess : 1, kept = size & -unit;
    const Real rounded = (Real)kept + (kept != size && toward == (value < 0 ? -1 : 1) ? (Real)unit : 0);
    return value < 0 ? -rounded : rounded;
}

template <class Real> __device__ __forceinline__ Real directed(double value, int toward)
{
    const float nearest = value;
    const double size = __builtin_fabs(value), nearest_size = __builtin_fabsf(nearest);
    const int step = toward == (value < 0 ? -1 : 1) ? nearest_size < size : -(nearest_size > size);
    return __builtin_bit_cast(float, __builtin_bit_cast(unsigned, nearest) + step);
}

} // namespace hipshim_cuda

#define HIPSHIM_TO_INTEGER(name, Real, Integer, round)                                                       \
    HIPSHIM_DEVICE_FUNCTION Integer name(Real x) { return hipshim_cuda::saturated_integer<Integer>(round(x)); }
#define HIPSHIM_TO_INTEGERS(name, Real, Integer, suffix)                                                     \
    HIPSHIM_TO_INTEGER(name##_rn, Real, Integer, __builtin_rint##suffix)                                     \
    HIPSHIM_TO_INTEGER(name##_rz, Real, Integer, __builtin_trunc##suffix)                                    \
    HIPSHIM_TO_INTEGER(name##_ru, Real, Integer, __builtin_ceil##suffix)                                     \
    HIPSHIM_TO_INTEGER(name##_rd, Real, Integer, __builtin_floor##suffix)
#define HIPSHIM_TO_REALS(name, From, Real)                                                                   \
    HIPSHIM_DEVICE_FUNCTION Real name##_rn(From x) { return x; }                                             \
    HIPSHIM_DEVICE_FUNCTION Real name##_rz(From x) { return hipshim_cuda::directed<Real>(x, 0); }            \
    HIPSHIM_DEVICE_FUNCTION Real name##_ru(From x) { return hipshim_cuda::directed<Real>(x, 1); }            \
    HIPSHIM_DEVICE_FUNCTION Real name##_rd(From x) { return hipshim_cuda::directed<Real>(x, -1); }
#define HIPSHIM_CONVERSIONS(word, Integer)                                                                   \
    HIPSHIM_TO_INTEGERS(__float2##word, float, Integer, f)                                                   \
    HIPSHIM_TO_INTEGERS(__double2##word, double, Integer, )                                                  \
    HIPSHIM_TO_REALS(__##word##2float, Integer, float)

HIPSHIM_CONVERSIONS(int, int)
HIPSHIM_CONVERSIONS(uint, unsigned)
HIPSHIM_CONVERSIONS(ll, long long)
HIPSHIM_CONVERSIONS(ull, unsigned long long)
HIPSHIM_TO_REALS(__ll2double, long long, double)
HIPSHIM_TO_REALS(__ull2double, unsigned long long, double)
HIPSHIM_TO_REALS(__double2float, double, float)
// clang-format on

#undef HIPSHIM_CONVERSIONS
#undef HIPSHIM_TO_REALS
#undef HIPSHIM_TO_INTEGERS
#undef HIPSHIM_TO_INTEGER
