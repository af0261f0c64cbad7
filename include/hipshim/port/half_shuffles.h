/* Shuffles for 16-bit wrapper types such as c10::Half, which move the bits and convert nothing.
 * This file is read before the source, so it includes nothing that the source's macros could change. */
#pragma GCC system_header

struct __half;

namespace hipshim_port
{

/* The types for which HIP has a shuffle. A wrapper that picks exactly one of them must keep that shuffle and
 * its result type, which other files of the program get too. */
__attribute__((host, device)) void hip_shuffle(int);
__attribute__((host, device)) void hip_shuffle(unsigned);
__attribute__((host, device)) void hip_shuffle(long);
__attribute__((host, device)) void hip_shuffle(unsigned long);
__attribute__((host, device)) void hip_shuffle(long long);
__attribute__((host, device)) void hip_shuffle(unsigned long long);
__attribute__((host, device)) void hip_shuffle(float);
__attribute__((host, device)) void hip_shuffle(double);
__attribute__((host, device)) void hip_shuffle(const __half &);

template <class T> T &value_of();
template <class T, class = decltype(hip_shuffle(value_of<T>()))> char (&has_shuffle(int))[2];
template <class T> char has_shuffle(long);

/* A struct of its own, because clang 15 cannot put a type trait into a function's mangled name. */
template <class T> struct needs_shuffle {
    static const bool value =
        __is_class(T) && sizeof(T) == 2 && __is_trivially_copyable(T) && sizeof(has_shuffle<T>(0)) == 1;
};

template <class T, bool = needs_shuffle<T>::value> struct lacks_shuffle {
};

template <class T> struct lacks_shuffle<T, true> {
    typedef T type;
};

} // namespace hipshim_port

/* An argument from the global namespace makes a call find HIP's shuffles, which are declared later. */
template <class T> struct hipshim_shuffled_bits {
    int bits;
    __attribute__((device)) operator int() const
    {
        return bits;
    }
};

#define HIPSHIM_SHUFFLE(name, lane_type)                                                                     \
    template <class T, class... Width>                                                                       \
    __attribute__((device)) inline typename hipshim_port::lacks_shuffle<T>::type name(                       \
        T value, lane_type lane, Width... width)                                                             \
    {                                                                                                        \
        hipshim_shuffled_bits<T> own = {__builtin_bit_cast(unsigned short, value)};                          \
        return __builtin_bit_cast(T, static_cast<unsigned short>(name(own, lane, width...)));                \
    }

HIPSHIM_SHUFFLE(__shfl, int)
HIPSHIM_SHUFFLE(__shfl_up, unsigned)
HIPSHIM_SHUFFLE(__shfl_down, unsigned)
HIPSHIM_SHUFFLE(__shfl_xor, int)

#undef HIPSHIM_SHUFFLE
