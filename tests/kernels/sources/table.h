// The conventions of the kernels in this folder, which both nvcc and hipcc compile. A kernel reads the rows
// of inputs.py, and writes up to 64 rows of 128 words. It runs as one block of 128 threads, unless LAUNCH
// says otherwise.
#pragma once
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

enum InputRow {
    NOISE,
    MORE_NOISE,
    SMALL,
    BYTES_A,
    BYTES_B,
    HALVES_A,
    HALVES_B,
    FINITE,
    SPECIAL,
    ROUNDING,
};

#define KERNEL(name) extern "C" __global__ void name(const unsigned *in, unsigned *out)

// LAUNCH(name, grid x, y, z, block x, y, z, bytes of dynamic shared memory)
#define LAUNCH(name, ...)                                                                                    \
    extern "C" {                                                                                             \
    __device__ unsigned name##_launch[7] = {__VA_ARGS__};                                                    \
    }

#define THREAD (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z))
#define IN(row) in[(row)*128 + THREAD]
#define OUT(row) out[(row)*128 + THREAD]

template <class To, class From> __device__ inline To bits_as(const From &from)
{
    static_assert(sizeof(To) == sizeof(From), "the sizes differ");
    To to;
    memcpy(static_cast<void *>(&to), &from, sizeof to);
    return to;
}

// HIP 5.2 has neither __hip_bfloat16 nor the constants of math_constants.h.
#if defined(__HIP__) && HIP_VERSION_MAJOR < 6
#define HAS_BFLOAT16 0
#define HAS_MATH_CONSTANTS 0
#else
#define HAS_BFLOAT16 1
#define HAS_MATH_CONSTANTS 1
#endif
