/* Stands in for cuda_bf16.h. */
#include <hip/hip_bf16.h>
