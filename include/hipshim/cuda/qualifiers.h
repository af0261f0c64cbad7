/* CUDA's qualifiers, and those of this layer's functions. */
#pragma GCC system_header

#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif
#define __builtin_align__(bytes) __align__(bytes)

/* Sources cast dynamic shared memory to any type, since it starts at a multiple of 16 with CUDA. A macro
 * cannot tell it from static shared memory. */
#ifdef HIPSHIM_COMPILES_KERNELS
#undef __shared__
#define __shared__ __attribute__((shared, aligned(16)))
#endif

/* CUDA's further arguments count blocks, where HIP's count wavefronts. They are only hints. */
#undef __launch_bounds__
#ifdef HIPSHIM_COMPILES_KERNELS
#define HIPSHIM_FIRST(first, ...) first
#define __launch_bounds__(...) __attribute__((amdgpu_flat_work_group_size(1, HIPSHIM_FIRST(__VA_ARGS__, ))))
#else
#define __launch_bounds__(...)
#define __managed__
#endif

#ifdef __cplusplus
#define HIPSHIM_DEFAULT(value) = value
/* As templates, these give way to a function that the source defines for GPUs that lack it. */
#define HIPSHIM_FUNCTION template <class = void> __host__ __device__ __forceinline__
#define HIPSHIM_DEVICE_FUNCTION template <class = void> __device__ __forceinline__
#else
#define HIPSHIM_DEFAULT(value)
#define HIPSHIM_FUNCTION static __inline__
#endif
