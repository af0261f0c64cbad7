/* curand.h. */
#ifndef HIPSHIM_CUDA_RAND_H
#define HIPSHIM_CUDA_RAND_H
#pragma GCC system_header

#include "runtime.h"

/* hipRAND names this type, which HIP declares only for C++. */
#ifndef __cplusplus
typedef struct __half_of_rocm __half_of_rocm;
#endif

#include "generated/enter_rocm.h"
#include <hiprand/hiprand.h>
#include "generated/leave_rocm.h"

#include "generated/rand_names.h"

#define CURAND_H_

#endif
