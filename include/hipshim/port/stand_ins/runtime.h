/* Stands in for one of the headers that make up CUDA's runtime. HIP has all of them in one. */
#include <hip/hip_runtime.h>
