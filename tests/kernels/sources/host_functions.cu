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

__global__ void fill(int *out, int value)
{
    out[threadIdx.x] = value + threadIdx.x;
}

int main()
{
    for (double x : {0.0, -0.0, 1e-45, 1e-310, 0.3, 2.0, 3.0, 1e38, 1e300, HUGE_VAL}) {
        float narrow = static_cast<float>(x);
        printf("rsqrt %a: %a %a %a\n", x, rsqrt(x), rsqrtf(narrow), rsqrt(narrow));
    }
    printf("rsqrt of -1 is NaN: %d\n", std::isnan(rsqrt(-1.0)));

    int *out, value = 40, filled[3];
    void *arguments[] = {&out, &value};
    if (RUNTIME(Malloc)(&out, sizeof filled) ||
        RUNTIME(LaunchKernel)(fill, dim3(1), dim3(3), arguments, 0, nullptr) ||
        RUNTIME(Memcpy)(filled, out, sizeof filled, RUNTIME(MemcpyDeviceToHost)))
        return 1;
    printf("filled %d %d %d\n", filled[0], filled[1], filled[2]);
}
