/* CUDA's vector types, which are plain structs. HIP's are classes: their operators clash with a source's own,
 * some are aligned otherwise, and float4{1} sets all four members. */
#pragma GCC system_header

// clang-format off
#define HIPSHIM_VECTOR(name, alignment, Member, parameters, ...)                                             \
    typedef struct __align__(alignment) name { Member __VA_ARGS__; } name;                                   \
    HIPSHIM_FUNCTION name make_##name parameters { name vector = {__VA_ARGS__}; return vector; }

#define HIPSHIM_VECTORS(name, Member)                                                                        \
    HIPSHIM_VECTOR(name##1, sizeof(Member), Member, (Member x), x)                                           \
    HIPSHIM_VECTOR(name##2, 2 * sizeof(Member), Member, (Member x, Member y), x, y)                          \
    HIPSHIM_VECTOR(name##3, sizeof(Member), Member, (Member x, Member y, Member z), x, y, z)                 \
    HIPSHIM_VECTOR(name##4, sizeof(Member) < 4 ? 4 * sizeof(Member) : 16, Member,                            \
                   (Member x, Member y, Member z, Member w), x, y, z, w)

HIPSHIM_VECTORS(char, signed char)
HIPSHIM_VECTORS(uchar, unsigned char)
HIPSHIM_VECTORS(short, short)
HIPSHIM_VECTORS(ushort, unsigned short)
HIPSHIM_VECTORS(int, int)
HIPSHIM_VECTORS(uint, unsigned)
HIPSHIM_VECTORS(long, long)
HIPSHIM_VECTORS(ulong, unsigned long)
HIPSHIM_VECTORS(longlong, long long)
HIPSHIM_VECTORS(ulonglong, unsigned long long)
HIPSHIM_VECTORS(float, float)
HIPSHIM_VECTORS(double, double)
// clang-format on

#undef HIPSHIM_VECTORS
#undef HIPSHIM_VECTOR

#ifdef __cplusplus
namespace hipshim_cuda
{

template <class To, class From> __host__ __device__ __forceinline__ To with_bytes_of(const From &from)
{
    static_assert(sizeof(To) <= sizeof(From), "the source is too small");
    To to;
    __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
    return to;
}

} // namespace hipshim_cuda
#endif
