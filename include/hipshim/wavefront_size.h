/* The wavefront macros as clang defined them up to version 21: the pass's own size in device code, 64 in the
 * host pass, and nothing for SPIR-V, whose size is known only at run time. */
#pragma clang system_header
#if defined(__HIP__) && !defined(__SPIRV__)

/* The builtin exists only with 32 lanes, so this follows the arch and every way of overriding its default. */
#if defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_ballot_w32)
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
