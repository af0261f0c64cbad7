// It comes before the sources of this folder. They are compiled and never run, and must be valid C++11.
#include <hip/hip_runtime.h>

#define HIP_SINCE(major, minor) (HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= major * 100 + minor)

#define KERNEL(name)                                                                                         \
    extern "C" __global__ void name(char *out, int *i, unsigned *u, unsigned long long *l, float *f,         \
                                    double *d)

// Stores each value, so that the optimizer cannot drop the call that gave it.
template <class... T> __device__ void keep(char *out, const T &...values)
{
    const void *ends[] = {out = (char *)__builtin_memcpy(out, &values, sizeof values) + sizeof values...};
    (void)ends;
}
