/* The wavefront macros that clang defined up to version 21. A device pass gets its own size, and SPIR-V gets
 * none, because its size is known only at run time. The host pass gets the size that hipshim passes in. */
#pragma clang system_header
#if defined(__HIP__) && !defined(__SPIRV__)

#if !defined(__HIP_DEVICE_COMPILE__) && defined(__HIPSHIM_HOST_WAVEFRONT_SIZE)
#define __HIPSHIM_WAVEFRONT_SIZE __HIPSHIM_HOST_WAVEFRONT_SIZE
#elif !defined(__HIP_DEVICE_COMPILE__)
#define __HIPSHIM_WAVEFRONT_SIZE 64
#elif __clang_major__ < 22
#define __HIPSHIM_WAVEFRONT_SIZE __AMDGCN_WAVEFRONT_SIZE
/* The builtin exists only with 32 lanes, so this follows the arch and every way of overriding its default. */
#elif __has_builtin(__builtin_amdgcn_ballot_w32)
#define __HIPSHIM_WAVEFRONT_SIZE 32
#else
#define __HIPSHIM_WAVEFRONT_SIZE 64
#endif

#ifndef __AMDGCN_WAVEFRONT_SIZE
#define __AMDGCN_WAVEFRONT_SIZE __HIPSHIM_WAVEFRONT_SIZE
#endif
#ifndef __AMDGCN_WAVEFRONT_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE__ __HIPSHIM_WAVEFRONT_SIZE
#endif

#endif
