/* The intrinsics on two 16-bit or four 8-bit integers in one word. */
#pragma GCC system_header

namespace hipshim_cuda
{

/* The sum of what OPERATION makes of each pair of parts. If IS_PACKED, each result stays in its own part. */
template <class Part, bool IsPacked, class Operation>
__device__ __forceinline__ unsigned for_parts(unsigned a, unsigned b, Operation operation)
{
    const unsigned all = (1 << 8 * sizeof(Part)) - 1;
    unsigned word = 0;
    for (unsigned shift = 0; shift < 32; shift += 8 * sizeof(Part)) {
        const unsigned result = operation(static_cast<Part>(a >> shift), static_cast<Part>(b >> shift)) & all;
        word += IsPacked ? result << shift : result;
    }
    return word;
}

template <class Part> __device__ __forceinline__ int clamped(int value)
{
    const int all = (1 << 8 * sizeof(Part)) - 1, high = static_cast<Part>(-1) < 0 ? all / 2 : all;
    return min(max(value, high - all), high);
}

} // namespace hipshim_cuda

// clang-format off
#define HIPSHIM_FOR_PARTS(name, Part, is_packed, ...)                                                        \
    template <class Number = int> __device__ __forceinline__ unsigned name(unsigned a, unsigned b)           \
    {                                                                                                        \
        return hipshim_cuda::for_parts<Part, is_packed>(a, b, [](Number x, Number y) { return __VA_ARGS__; }); \
    }
#define HIPSHIM_PARTS(name, Part, ...) HIPSHIM_FOR_PARTS(name, Part, true, __VA_ARGS__)
#define HIPSHIM_COMPARE(word, suffix, Part, sign)                                                            \
    HIPSHIM_PARTS(__vcmp##word##suffix, Part, -(x sign y)) HIPSHIM_PARTS(__vset##word##suffix, Part, x sign y)

#define HIPSHIM_ORDERED(suffix, saturated, Part)                                                             \
    HIPSHIM_PARTS(__vadd##saturated, Part, hipshim_cuda::clamped<Part>(x + y))                                       \
    HIPSHIM_PARTS(__vsub##saturated, Part, hipshim_cuda::clamped<Part>(x - y))                                       \
    HIPSHIM_PARTS(__vmax##suffix, Part, max(x, y)) HIPSHIM_PARTS(__vmin##suffix, Part, min(x, y))            \
    HIPSHIM_PARTS(__vavg##suffix, Part, (x + y + (x + y >= 0)) >> 1)                                         \
    HIPSHIM_PARTS(__vabsdiff##suffix, Part, max(x - y, y - x))                                               \
    HIPSHIM_FOR_PARTS(__vsad##suffix, Part, false, max(x - y, y - x))                                               \
    HIPSHIM_COMPARE(lt, suffix, Part, <) HIPSHIM_COMPARE(le, suffix, Part, <=)                               \
    HIPSHIM_COMPARE(gt, suffix, Part, >) HIPSHIM_COMPARE(ge, suffix, Part, >=)

#define HIPSHIM_PACKED(count, Part)                                                                          \
    HIPSHIM_ORDERED(s##count, ss##count, signed Part) HIPSHIM_ORDERED(u##count, us##count, unsigned Part)    \
    HIPSHIM_PARTS(__vadd##count, unsigned Part, x + y) HIPSHIM_PARTS(__vsub##count, unsigned Part, x - y)    \
    HIPSHIM_PARTS(__vhaddu##count, unsigned Part, (x + y) >> 1)                                              \
    HIPSHIM_COMPARE(eq, count, unsigned Part, ==) HIPSHIM_COMPARE(ne, count, unsigned Part, !=)              \
    HIPSHIM_DEVICE_FUNCTION unsigned __vneg##count(unsigned a) { return __vsub##count(0, a); }               \
    HIPSHIM_DEVICE_FUNCTION unsigned __vnegss##count(unsigned a) { return __vsubss##count(0, a); }           \
    HIPSHIM_DEVICE_FUNCTION unsigned __vabs##count(unsigned a) { return __vabsdiffs##count(a, 0); }          \
    HIPSHIM_DEVICE_FUNCTION unsigned __vabsss##count(unsigned a) { return __vmaxs##count(a, __vnegss##count(a)); }

HIPSHIM_PACKED(2, short)
HIPSHIM_PACKED(4, char)
// clang-format on

#undef HIPSHIM_PACKED
#undef HIPSHIM_ORDERED
#undef HIPSHIM_COMPARE
#undef HIPSHIM_PARTS
#undef HIPSHIM_FOR_PARTS
