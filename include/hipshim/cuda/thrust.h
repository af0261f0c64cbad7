/* What precedes each of Thrust's headers. */
#ifndef HIPSHIM_CUDA_THRUST_H
#define HIPSHIM_CUDA_THRUST_H
#pragma GCC system_header

#include "runtime.h"

#include "generated/enter_rocm.h"
#include <thrust/detail/config.h>
#include "generated/leave_rocm.h"

THRUST_NAMESPACE_BEGIN
namespace hip
{
}
namespace cuda = hip;
THRUST_NAMESPACE_END

#endif
