/* curand_kernel.h. */
#ifndef HIPSHIM_CUDA_RAND_KERNEL_H
#define HIPSHIM_CUDA_RAND_KERNEL_H
#pragma GCC system_header

#include "rand.h"

#include "generated/enter_rocm.h"
#include <hiprand/hiprand_kernel.h>
#include "generated/leave_rocm.h"

#include "generated/rand_kernel_names.h"

/* These return vectors, which must be the types of CUDA. */
#define HIPSHIM_DRAW(Vector, name)                                                                           \
    template <class... Arguments> __host__ __device__ Vector cu##name(Arguments... arguments)                \
    {                                                                                                        \
        return hipshim_cuda::with_bytes_of<Vector>(hip##name(arguments...));                                 \
    }

HIPSHIM_DRAW(uint4, rand4)
HIPSHIM_DRAW(uint4, rand_discrete4)
HIPSHIM_DRAW(uint4, rand_poisson4)
HIPSHIM_DRAW(float2, rand_normal2)
HIPSHIM_DRAW(float2, rand_log_normal2)
HIPSHIM_DRAW(float4, rand_uniform4)
HIPSHIM_DRAW(float4, rand_normal4)
HIPSHIM_DRAW(float4, rand_log_normal4)
HIPSHIM_DRAW(double2, rand_uniform2_double)
HIPSHIM_DRAW(double2, rand_normal2_double)
HIPSHIM_DRAW(double2, rand_log_normal2_double)
#undef HIPSHIM_DRAW

#endif
