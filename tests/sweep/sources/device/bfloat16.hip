#if HIP_SINCE(6, 0)
#include <hip/hip_bf16.h>

KERNEL(bfloat16)
{
    __hip_bfloat16 a = __float2bfloat16(*f), b = __double2bfloat16(*d);
    __hip_bfloat162 pair = __halves2bfloat162(a, b);
    keep(out, a + b, a < b, __hfma(a, b, a), hsqrt(a), __hmax(a, b), __hmul2(pair, pair),
         __bfloat1622float2(pair), unsafeAtomicAdd((__hip_bfloat162 *)u, pair));
}
#endif
