/* Stands in for cuda_fp16.h. */
#include <hip/hip_fp16.h>
