/* math_constants.h. */
#pragma GCC system_header

#include <hip/amd_detail/amd_hip_math_constants.h>

#include "generated/constants_names.h"
