#include <hip/hip_complex.h>

KERNEL(vectors)
{
    float4 a = make_float4(f[0], f[1], f[2], f[3]);
    int3 b = make_int3(i[0], i[1], i[2]);
    hipFloatComplex z = make_hipFloatComplex(f[0], f[1]);
    a *= a + 1.0f;
    keep(out, a, a.w, b - b * 2, b == b, hipCdivf(hipCmulf(z, z), hipConjf(z)), hipCabsf(z));
}
