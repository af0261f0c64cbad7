/* What precedes each of Thrust's headers. */
#ifndef HIPSHIM_CUDA_THRUST_H
#define HIPSHIM_CUDA_THRUST_H
#pragma GCC system_header

#include "runtime.h"

#include "generated/enter_rocm.h"
#include <thrust/detail/config.h>
#include "generated/leave_rocm.h"

#undef THRUST_DEVICE_SYSTEM_CUDA
#define THRUST_DEVICE_SYSTEM_CUDA THRUST_DEVICE_SYSTEM_HIP

THRUST_NAMESPACE_BEGIN
namespace hip
{
}
namespace cuda = hip;
THRUST_NAMESPACE_END

#endif
