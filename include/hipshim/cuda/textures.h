/* Textures and surfaces of CUDA's vector types. HIP's own functions serve the scalar types. */
#pragma GCC system_header

namespace hipshim_cuda
{

/* The type that HIP knows a texel by. */
template <class Texel> struct rocm_vector {
};
template <class Texel> struct rocm_texel {
    typedef Texel type;
};

// clang-format off
#define HIPSHIM_TEXEL(name)                                                                                  \
    template <> struct rocm_vector<name> { typedef name##_of_rocm type; };                                   \
    template <> struct rocm_texel<name> : rocm_vector<name> {};
#define HIPSHIM_TEXELS(name) HIPSHIM_TEXEL(name##1) HIPSHIM_TEXEL(name##2) HIPSHIM_TEXEL(name##4)
HIPSHIM_TEXELS(char)
HIPSHIM_TEXELS(uchar)
HIPSHIM_TEXELS(short)
HIPSHIM_TEXELS(ushort)
HIPSHIM_TEXELS(int)
HIPSHIM_TEXELS(uint)
HIPSHIM_TEXELS(float)
#undef HIPSHIM_TEXELS
#undef HIPSHIM_TEXEL
// clang-format on

} // namespace hipshim_cuda

#undef cudaCreateChannelDesc
static inline hipChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                         hipChannelFormatKind kind)
{
    return hipCreateChannelDesc(x, y, z, w, kind);
}

template <class Texel> hipChannelFormatDesc cudaCreateChannelDesc()
{
    return hipCreateChannelDesc<typename hipshim_cuda::rocm_texel<Texel>::type>();
}

#ifdef HIPSHIM_COMPILES_KERNELS

/* With HIP's attribute, a call is an error on a GPU that has no texture unit. */
#define HIPSHIM_FOR_VECTORS                                                                                  \
    template <class Texel, class Rocm = typename hipshim_cuda::rocm_vector<Texel>::type, class... Place>     \
    static __device__ __hip_img_chk__

#define HIPSHIM_TEXTURE(name)                                                                                \
    HIPSHIM_FOR_VECTORS Texel name(hipTextureObject_t texture, Place... place)                               \
    {                                                                                                        \
        return hipshim_cuda::with_bytes_of<Texel>(name<Rocm>(texture, place...));                            \
    }

/* HIP lacks the form that returns the texel. */
#define HIPSHIM_SURFACE(name)                                                                                \
    HIPSHIM_FOR_VECTORS void name##read(Texel *texel, hipSurfaceObject_t surface, Place... place)            \
    {                                                                                                        \
        Rocm read;                                                                                           \
        name##read(&read, surface, place...);                                                                \
        *texel = hipshim_cuda::with_bytes_of<Texel>(read);                                                   \
    }                                                                                                        \
    HIPSHIM_FOR_VECTORS void name##write(Texel texel, hipSurfaceObject_t surface, Place... place)            \
    {                                                                                                        \
        name##write(hipshim_cuda::with_bytes_of<Rocm>(texel), surface, place...);                            \
    }                                                                                                        \
    template <class Texel, class... Place>                                                                   \
    static __device__ __hip_img_chk__ Texel name##read(hipSurfaceObject_t surface, Place... place)           \
    {                                                                                                        \
        Texel texel;                                                                                         \
        name##read(&texel, surface, place...);                                                               \
        return texel;                                                                                        \
    }

/* Outside a surface the GPU reads zero and writes nothing. That serves for both modes that are supplied. */
#define HIPSHIM_WITH_MODE(name, coordinates, ...)                                                            \
    template <class Texel>                                                                                   \
    static __device__ __hip_img_chk__ void name##read(Texel *texel, hipSurfaceObject_t surface, __VA_ARGS__, \
                                                      hipSurfaceBoundaryMode)                                \
    {                                                                                                        \
        name##read(texel, surface, HIPSHIM_LIST coordinates);                                                \
    }                                                                                                        \
    template <class Texel>                                                                                   \
    static __device__ __hip_img_chk__ void name##write(Texel texel, hipSurfaceObject_t surface, __VA_ARGS__, \
                                                       hipSurfaceBoundaryMode)                               \
    {                                                                                                        \
        name##write(texel, surface, HIPSHIM_LIST coordinates);                                               \
    }
#define HIPSHIM_LIST(...) __VA_ARGS__

HIPSHIM_TEXTURE(tex1Dfetch)
HIPSHIM_TEXTURE(tex1D)
HIPSHIM_TEXTURE(tex2D)
HIPSHIM_TEXTURE(tex3D)
HIPSHIM_TEXTURE(tex1DLayered)
HIPSHIM_TEXTURE(tex2DLayered)
HIPSHIM_TEXTURE(tex1DLod)
HIPSHIM_TEXTURE(tex2DLod)
HIPSHIM_TEXTURE(tex3DLod)
HIPSHIM_TEXTURE(texCubemap)
HIPSHIM_SURFACE(surf1D)
HIPSHIM_SURFACE(surf2D)
HIPSHIM_SURFACE(surf3D)
HIPSHIM_WITH_MODE(surf1D, (x), int x)
HIPSHIM_WITH_MODE(surf2D, (x, y), int x, int y)
HIPSHIM_WITH_MODE(surf3D, (x, y, z), int x, int y, int z)

#undef HIPSHIM_LIST
#undef HIPSHIM_WITH_MODE
#undef HIPSHIM_SURFACE
#undef HIPSHIM_TEXTURE
#undef HIPSHIM_FOR_VECTORS
#endif
