#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>

KERNEL(halves)
{
    __half a = __float2half(*f), b = __int2half_rn(*i);
    __half2 pair = __halves2half2(a, b);
    keep(out, a + b, a / b, a < b, __hfma(a, b, a), hsqrt(a), hexp(a), __hisnan(a), __half2float(a),
         __hadd2(pair, pair), __hfma2(pair, pair, pair), h2rcp(pair), __half22float2(pair),
         float(hip_bfloat16(*f) * hip_bfloat16(f[1])));
#if HIP_SINCE(6, 4)
    keep(out + 64, __shfl_down(a, 1), __hmax(a, b), unsafeAtomicAdd((__half2 *)u, pair));
#endif
}
