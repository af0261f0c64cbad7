// Each GPU with instructions for 8-bit floats has only one of the two formats.
#if HIP_SINCE(6, 4)
#include <hip/hip_fp8.h>

KERNEL(small_floats)
{
#if HIP_FP8_TYPE_OCP
    keep(out, float(__hip_fp8_e4m3(*f)), float2(__hip_fp8x2_e5m2(*(float2 *)f)));
#endif
#if HIP_FP8_TYPE_FNUZ
    keep(out + 64, float(__hip_fp8_e4m3_fnuz(*f)));
#endif
}
#endif

#if HIP_SINCE(7, 0)
#include <hip/hip_fp4.h>

KERNEL(four_bit_floats)
{
    keep(out, __hip_cvt_float_to_fp4(*f, __HIP_E2M1, hipRoundNearest));
}
#endif
