// A whole program: what the rules one-sided-functions and kernel-pointer supply for the host.
#include <cmath>
#include <cstdio>
#include <initializer_list>
#ifdef __HIP__
#include <hip/hip_runtime.h>
#define RUNTIME(name) hip##name
#else
#define RUNTIME(name) cuda##name
#endif

// Newer releases of glibc have their own rsqrt, for doubles alone. HIP then needs no cure, and gets that one.
#if defined(__HIP__) && __GLIBC_PREREQ(2, 42)
#define RSQRT_OF_FLOAT rsqrtf
#else
#define RSQRT_OF_FLOAT rsqrt
#endif

__global__ void fill(int *out, int value)
{
    out[threadIdx.x] = value + threadIdx.x;
}

int main()
{
    for (double x : {0.0, -0.0, 1e-45, 1e-310, 0.3, 2.0, 3.0, 1e38, 1e300, HUGE_VAL}) {
        float narrow = static_cast<float>(x);
        printf("rsqrt %a: %a %a %a\n", x, rsqrt(x), rsqrtf(narrow), RSQRT_OF_FLOAT(narrow));
    }
    printf("rsqrt of -1 is NaN: %d\n", std::isnan(rsqrt(-1.0)));

    int *out, value = 40, filled[3];
    void *arguments[] = {&out, &value};
    if (RUNTIME(Malloc)(&out, sizeof filled) ||
        RUNTIME(LaunchKernel)(fill, dim3(1), dim3(3), arguments, 0, nullptr) ||
        RUNTIME(Memcpy)(filled, out, sizeof filled, RUNTIME(MemcpyDeviceToHost)))
        return 1;
    RUNTIME(FuncAttributes) attributes;
    if (RUNTIME(FuncGetAttributes)(&attributes, fill) ||
        RUNTIME(FuncSetAttribute)(fill, RUNTIME(FuncAttributeMaxDynamicSharedMemorySize), 1024) ||
        RUNTIME(FuncSetCacheConfig)(fill, RUNTIME(FuncCachePreferShared)) ||
        RUNTIME(FuncSetSharedMemConfig)(fill, RUNTIME(SharedMemBankSizeFourByte)))
        return 1;
    printf("filled %d %d %d\n", filled[0], filled[1], filled[2]);
}
