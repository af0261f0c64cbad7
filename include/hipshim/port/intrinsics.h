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

#ifdef HIPSHIM_ADD___brkpt
HIPSHIM_INTRINSIC void __brkpt()
{
    __builtin_debugtrap();
}
#endif

/* Only the form without a mask. The lanes of a wavefront run in step, so it only has to order memory. */
#ifdef HIPSHIM_ADD___syncwarp
HIPSHIM_INTRINSIC void __syncwarp()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}
#endif

#ifdef HIPSHIM_ADD___grid_constant__
#define __grid_constant__
#endif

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

/* A volatile access bypasses the compute unit's own cache. */
template <class T> HIPSHIM_INTRINSIC T load_uncached(const T *address)
{
    typedef typename words_of<T>::word word;
    words_of<T> words;
    for (unsigned i = 0; i < sizeof(T) / sizeof(word); i++)
        words.at[i] = reinterpret_cast<const volatile word *>(address)[i];
    return __builtin_bit_cast(T, words);
}

template <class T> HIPSHIM_INTRINSIC void store_uncached(T *address, const T &value)
{
    typedef typename words_of<T>::word word;
    words_of<T> words = __builtin_bit_cast(words_of<T>, value);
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

/* HIP has these for pairs of bfloat16 only. A NaN loses to a number. */
#if defined(HIPSHIM_ADD___hmax2) || defined(HIPSHIM_ADD___hmin2)
struct __half2;

namespace hipshim_port
{
template <class T> struct if_half2 {
};
template <> struct if_half2<__half2> {
    typedef __half2 type;
};
} // namespace hipshim_port
#endif

#define HIPSHIM_PER_HALF(name, function)                                                                     \
    template <class T, class... None>                                                                        \
    HIPSHIM_INTRINSIC typename hipshim_port::if_half2<T>::type name(T a, T b, None...)                       \
    {                                                                                                        \
        static_assert(sizeof...(None) == 0, #name " takes two arguments");                                   \
        _Float16 x[2], y[2];                                                                                 \
        __builtin_memcpy(x, &a, sizeof x);                                                                   \
        __builtin_memcpy(y, &b, sizeof y);                                                                   \
        for (int i = 0; i < 2; i++)                                                                          \
            x[i] = static_cast<_Float16>(function(x[i], y[i]));                                              \
        __builtin_memcpy(static_cast<void *>(&a), x, sizeof x);                                              \
        return a;                                                                                            \
    }

#ifdef HIPSHIM_ADD___hmax2
HIPSHIM_PER_HALF(__hmax2, __builtin_fmaxf)
#endif
#ifdef HIPSHIM_ADD___hmin2
HIPSHIM_PER_HALF(__hmin2, __builtin_fminf)
#endif

#undef HIPSHIM_PER_HALF
#undef HIPSHIM_PER_BYTE
#undef HIPSHIM_STORE
#undef HIPSHIM_LOAD
#undef HIPSHIM_INTRINSIC
