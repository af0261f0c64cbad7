/* Stands in for CUDA's math_constants.h. The rule cuda-names then maps each CUDART_ name to its HIP_ name. */
#include <hip/hip_math_constants.h>
