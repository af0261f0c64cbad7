/* CUDA intrinsics that HIP lacks, and whose results do not depend on the wavefront size.
 * A macro asks for each one, so that it does not clash with one that the source defines.
 * This file is read before the source, so it includes nothing that the source's macros could change. */
#pragma GCC system_header

#define HIPSHIM_INTRINSIC __attribute__((device, always_inline)) inline

#ifdef HIPSHIM_ADD___trap
__attribute__((noreturn)) HIPSHIM_INTRINSIC void __trap()
{
    __builtin_trap();
}
#endif

/* Without a debugger, CUDA's ends the kernel, while AMD's breakpoint does nothing. */
#ifdef HIPSHIM_ADD___brkpt
HIPSHIM_INTRINSIC void __brkpt()
{
    __builtin_debugtrap();
    __builtin_trap();
}
#endif

#ifdef HIPSHIM_ADD___grid_constant__
#define __grid_constant__
#endif

struct __half;
struct __half2;

namespace hipshim_port
{

template <class T> struct identity {
    typedef T type;
};

template <unsigned Size> struct word_of_size {
    typedef unsigned type __attribute__((ext_vector_type(Size / 4), may_alias));
};
template <> struct word_of_size<1> {
    typedef unsigned char type;
};
template <> struct word_of_size<2> {
    typedef unsigned short type __attribute__((may_alias));
};

/* A value as the widest words that its alignment allows, so that no access tears a number apart. */
template <class T> struct words_of {
    typedef typename word_of_size<(alignof(T) < 16 ? alignof(T) : 16)>::type word;
    word at[sizeof(T) / sizeof(word)];
};

/* Unlike a bit cast, this takes types with a copy constructor of their own, such as HIP's pairs. */
template <class To, class From>
__attribute__((host, device, always_inline)) inline To with_bits_of(const From &from)
{
    static_assert(sizeof(To) == sizeof(From), "the sizes differ");
    alignas(To) unsigned char bytes[sizeof(To)];
    __builtin_memcpy(bytes, __builtin_addressof(from), sizeof bytes);
    return *reinterpret_cast<const To *>(bytes);
}

/* A volatile access bypasses the compute unit's own cache. */
template <class T> HIPSHIM_INTRINSIC T load_uncached(const T *address)
{
    typedef typename words_of<T>::word word;
    words_of<T> words;
    for (unsigned i = 0; i < sizeof(T) / sizeof(word); i++)
        words.at[i] = reinterpret_cast<const volatile word *>(address)[i];
    return with_bits_of<T>(words);
}

template <class T> HIPSHIM_INTRINSIC void store_uncached(T *address, const T &value)
{
    typedef typename words_of<T>::word word;
    words_of<T> words = with_bits_of<words_of<T>>(value);
    for (unsigned i = 0; i < sizeof(T) / sizeof(word); i++)
        reinterpret_cast<volatile word *>(address)[i] = words.at[i];
}

} // namespace hipshim_port

/* The empty parameter pack makes these lose against any template of the source's own. */
#define HIPSHIM_LOAD(name, result)                                                                           \
    template <class T, class... None> HIPSHIM_INTRINSIC T name(const T *address, None...)                    \
    {                                                                                                        \
        static_assert(sizeof...(None) == 0, #name " takes one argument");                                    \
        return result;                                                                                       \
    }

#define HIPSHIM_STORE(name, statement)                                                                       \
    template <class T>                                                                                       \
    HIPSHIM_INTRINSIC void name(T *address, typename hipshim_port::identity<T>::type value)                  \
    {                                                                                                        \
        statement;                                                                                           \
    }

/* These only give the cache a hint. */
#ifdef HIPSHIM_ADD___ldg
HIPSHIM_LOAD(__ldg, *address)
#endif
#ifdef HIPSHIM_ADD___ldca
HIPSHIM_LOAD(__ldca, *address)
#endif
#ifdef HIPSHIM_ADD___ldcs
HIPSHIM_LOAD(__ldcs, *address)
#endif
#ifdef HIPSHIM_ADD___ldlu
HIPSHIM_LOAD(__ldlu, *address)
#endif
#ifdef HIPSHIM_ADD___stwb
HIPSHIM_STORE(__stwb, *address = value)
#endif
#ifdef HIPSHIM_ADD___stcs
HIPSHIM_STORE(__stcs, *address = value)
#endif

/* Kernels rely on these to see what other blocks have written. */
#ifdef HIPSHIM_ADD___ldcg
HIPSHIM_LOAD(__ldcg, hipshim_port::load_uncached(address))
#endif
#ifdef HIPSHIM_ADD___ldcv
HIPSHIM_LOAD(__ldcv, hipshim_port::load_uncached(address))
#endif
#ifdef HIPSHIM_ADD___stcg
HIPSHIM_STORE(__stcg, hipshim_port::store_uncached(address, value))
#endif
#ifdef HIPSHIM_ADD___stwt
HIPSHIM_STORE(__stwt, hipshim_port::store_uncached(address, value))
#endif

/* HIP's own __ldcg for halves is a cached load. No compiler misses it, so it is replaced unasked. Only a
 * function that is no template, and has enable_if, wins against it. As a template's friend, such a function
 * can be defined before its result type is. */
#ifndef __ldcg
#define HIPSHIM_PREFERRED __attribute__((enable_if(true, "")))
HIPSHIM_INTRINSIC __half __ldcg(const __half *) HIPSHIM_PREFERRED;
HIPSHIM_INTRINSIC __half2 __ldcg(const __half2 *) HIPSHIM_PREFERRED;
template <class T> struct hipshim_uncached_half {
    friend HIPSHIM_INTRINSIC T __ldcg(const T *address) HIPSHIM_PREFERRED
    {
        return hipshim_port::load_uncached(address);
    }
};
template struct hipshim_uncached_half<__half>;
template struct hipshim_uncached_half<__half2>;
#undef HIPSHIM_PREFERRED
#endif

/* The dot product of four bytes, added to SUM modulo 2^32. */
#ifdef HIPSHIM_ADD___dp4a
HIPSHIM_INTRINSIC unsigned __dp4a(unsigned a, unsigned b, unsigned sum)
{
    for (int shift = 0; shift < 32; shift += 8)
        sum += (a >> shift & 0xff) * (b >> shift & 0xff);
    return sum;
}

HIPSHIM_INTRINSIC int __dp4a(int a, int b, int sum)
{
    unsigned total = sum;
    for (int shift = 0; shift < 32; shift += 8)
        total += static_cast<signed char>(a >> shift) * static_cast<signed char>(b >> shift);
    return total;
}
#endif

/* RESULT is computed for each pair of bytes, x and y, which are of type BYTE. */
#define HIPSHIM_PER_BYTE(name, byte, result)                                                                 \
    HIPSHIM_INTRINSIC unsigned name(unsigned a, unsigned b)                                                  \
    {                                                                                                        \
        unsigned bytes = 0;                                                                                  \
        for (int shift = 0; shift < 32; shift += 8) {                                                        \
            int x = static_cast<byte>(a >> shift), y = static_cast<byte>(b >> shift);                        \
            bytes |= (static_cast<unsigned>(result) & 0xff) << shift;                                        \
        }                                                                                                    \
        return bytes;                                                                                        \
    }

#ifdef HIPSHIM_ADD___vadd4
HIPSHIM_PER_BYTE(__vadd4, unsigned char, x + y)
#endif
#ifdef HIPSHIM_ADD___vsub4
HIPSHIM_PER_BYTE(__vsub4, unsigned char, x - y)
#endif
#ifdef HIPSHIM_ADD___vsubss4
HIPSHIM_PER_BYTE(__vsubss4, signed char, x - y > 127 ? 127 : x - y < -128 ? -128 : x - y)
#endif
#ifdef HIPSHIM_ADD___vcmpeq4
HIPSHIM_PER_BYTE(__vcmpeq4, unsigned char, x == y ? 0xff : 0)
#endif
#ifdef HIPSHIM_ADD___vcmpne4
HIPSHIM_PER_BYTE(__vcmpne4, unsigned char, x != y ? 0xff : 0)
#endif

namespace hipshim_port
{

constexpr unsigned short nan_of_cuda = 0x7fff; /* as a half and as a bfloat16 */

/* A NaN loses to a number, and -0 is less than +0. Working on the bits keeps that under -ffast-math too. */
HIPSHIM_INTRINSIC unsigned pick_half(unsigned short x, unsigned short y, bool wants_greater)
{
    const unsigned short sign = 0x8000, infinity = 0x7c00;
    bool x_is_nan = (x & ~sign) > infinity, y_is_nan = (y & ~sign) > infinity;
    if (x_is_nan || y_is_nan)
        return !x_is_nan ? x : !y_is_nan ? y : nan_of_cuda;
    bool x_is_greater = (x | y) & sign ? x < y : x > y;
    return x_is_greater == wants_greater ? x : y;
}

template <class T> struct if_half2 {
};
template <> struct if_half2<__half2> {
    typedef __half2 type;
};

} // namespace hipshim_port

#define HIPSHIM_PER_HALF(name, wants_greater)                                                                \
    template <class T, class... None>                                                                        \
    HIPSHIM_INTRINSIC typename hipshim_port::if_half2<T>::type name(T a, T b, None...)                       \
    {                                                                                                        \
        static_assert(sizeof...(None) == 0, #name " takes two arguments");                                   \
        using namespace hipshim_port;                                                                        \
        unsigned x = with_bits_of<unsigned>(a), y = with_bits_of<unsigned>(b);                               \
        return with_bits_of<T>(pick_half(x, y, wants_greater) | pick_half(x >> 16, y >> 16, wants_greater)   \
                                                                    << 16);                                  \
    }

/* HIP has these for pairs of bfloat16 only. */
#ifdef HIPSHIM_ADD___hmax2
HIPSHIM_PER_HALF(__hmax2, true)
#endif
#ifdef HIPSHIM_ADD___hmin2
HIPSHIM_PER_HALF(__hmin2, false)
#endif

/* HIP's plain conversion rounds to nearest even too, but gives other NaNs. */
#ifdef HIPSHIM_ADD___float2bfloat16_rn
struct __hip_bfloat16;

template <class T = __hip_bfloat16>
__attribute__((host, device, always_inline)) inline T __float2bfloat16_rn(float value)
{
    const unsigned sign = 0x80000000, infinity = 0x7f800000, bits = __builtin_bit_cast(unsigned, value);
    unsigned short rounded = (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
    if ((bits & ~sign) > infinity)
        rounded = hipshim_port::nan_of_cuda;
    return hipshim_port::with_bits_of<T>(rounded);
}
#endif

#undef HIPSHIM_PER_HALF
#undef HIPSHIM_PER_BYTE
#undef HIPSHIM_STORE
#undef HIPSHIM_LOAD
#undef HIPSHIM_INTRINSIC
