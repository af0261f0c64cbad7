/* cuda_runtime.h and its parts. nvcc reads it before each .cu file. */
#ifndef HIPSHIM_CUDA_RUNTIME_H
#define HIPSHIM_CUDA_RUNTIME_H
#pragma GCC system_header

#include "base.h"

/* Sources test CUDA's include guards to learn what has been included. */
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

#define CUDART_VERSION HIPSHIM_CUDA_VERSION

/* Some sources include the API inside extern "C". */
#ifdef __cplusplus
extern "C++" {
#endif

#include "runtime_api.h"
#include "vectors.h"

#ifdef __cplusplus
#include "runtime_overloads.h"
#include "textures.h"
}
#endif

#ifdef HIPSHIM_COMPILES_KERNELS
#include "arithmetic.h"
#include "atomics.h"
#include "conversions.h"
#include "packed_integers.h"
#include "rounding.h"
#include "threads.h"

#define __CUDACC__ 1
#define __CUDA_ARCH_LIST__ HIPSHIM_CUDA_ARCH
#ifdef HIPSHIM_DEVICE_PASS
#define __CUDA_ARCH__ HIPSHIM_CUDA_ARCH
#endif
#endif

#endif
