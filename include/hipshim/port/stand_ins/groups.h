/* Stands in for a part of CUDA's cooperative groups. Sources often include one without using it. */
#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>
