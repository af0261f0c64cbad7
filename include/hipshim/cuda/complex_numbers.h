/* cuComplex.h. */
#ifndef HIPSHIM_CUDA_COMPLEX_NUMBERS_H
#define HIPSHIM_CUDA_COMPLEX_NUMBERS_H
#pragma GCC system_header

#include "runtime.h"

#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// clang-format off
#define HIPSHIM_DEFINE(Result, name, parameters, ...)                                                        \
    static __inline__ __host__ __device__ Result name parameters { Result result = {__VA_ARGS__}; return result; }

/* A division scales both numbers first, so that the divisor's square does not overflow. */
#define HIPSHIM_COMPLEX(Complex, Real, f)                                                                    \
    HIPSHIM_DEFINE(Complex, make_##Complex, (Real real, Real imaginary), real, imaginary)                    \
    HIPSHIM_DEFINE(Real, cuCreal##f, (Complex a), a.x)                                                       \
    HIPSHIM_DEFINE(Real, cuCimag##f, (Complex a), a.y)                                                       \
    HIPSHIM_DEFINE(Real, cuCabs##f, (Complex a), hypot##f(a.x, a.y))                                         \
    HIPSHIM_DEFINE(Complex, cuConj##f, (Complex a), a.x, -a.y)                                               \
    HIPSHIM_DEFINE(Complex, cuCadd##f, (Complex a, Complex b), a.x + b.x, a.y + b.y)                         \
    HIPSHIM_DEFINE(Complex, cuCsub##f, (Complex a, Complex b), a.x - b.x, a.y - b.y)                         \
    HIPSHIM_DEFINE(Complex, cuCmul##f, (Complex a, Complex b), a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x) \
    HIPSHIM_DEFINE(Complex, cuCfma##f, (Complex a, Complex b, Complex c), a.x * b.x + c.x - a.y * b.y,       \
                   a.x * b.y + c.y + a.y * b.x)                                                              \
    static __inline__ __host__ __device__ Complex cuCdiv##f(Complex a, Complex b)                            \
    {                                                                                                        \
        const Real scale = 1 / (fabs##f(b.x) + fabs##f(b.y)), x = b.x * scale, y = b.y * scale;              \
        const Complex product = cuCmul##f(make_##Complex(a.x * scale, a.y * scale), make_##Complex(x, -y));  \
        return make_##Complex(product.x / (x * x + y * y), product.y / (x * x + y * y));                     \
    }

HIPSHIM_COMPLEX(cuFloatComplex, float, f)
HIPSHIM_COMPLEX(cuDoubleComplex, double, )
HIPSHIM_DEFINE(cuComplex, make_cuComplex, (float real, float imaginary), real, imaginary)
HIPSHIM_DEFINE(cuDoubleComplex, cuComplexFloatToDouble, (cuFloatComplex a), a.x, a.y)
HIPSHIM_DEFINE(cuFloatComplex, cuComplexDoubleToFloat, (cuDoubleComplex a), (float)a.x, (float)a.y)
// clang-format on

#undef HIPSHIM_COMPLEX
#undef HIPSHIM_DEFINE

/* The libraries' headers then declare their functions with these types in place of hip_complex.h's. */
#define HIP_INCLUDE_HIP_HIP_COMPLEX_H
typedef cuFloatComplex hipFloatComplex, hipComplex;
typedef cuDoubleComplex hipDoubleComplex;

#endif
