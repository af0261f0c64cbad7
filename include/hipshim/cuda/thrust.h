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

#ifdef HIPSHIM_COMPILES_KERNELS
#include "accumulator.h"

// clang-format off
THRUST_NAMESPACE_BEGIN
namespace hip_rocprim
{
template <class> struct execution_policy;

/* rocThrust's reductions end in a function of this signature, which accumulates in the type of
 * operation(item, item). Where that is not CUDA's type, enable_if makes this one win. */
template <class Policy, class Input, class Count, class Initial, class Operation,
          class Item = hipshim_cuda::item_of<Input>,
          class = typename std::enable_if<std::is_arithmetic<Item>::value && std::is_arithmetic<Initial>::value>::type,
          class Wanted = typename hipshim_cuda::accumulator<Operation, Initial, Item>::type,
          class Actual = typename hipshim_cuda::accumulator<Operation, Item, Item>::type>
__host__ __device__ Initial reduce_n(execution_policy<Policy> &policy, Input first, Count count, Initial initial,
                                     Operation operation)
    __attribute__((enable_if(!std::is_same<Wanted, Actual>::value, "")))
{
    return reduce_n(policy, first, count, initial, hipshim_cuda::accumulating<Operation, Initial, Item>{operation});
}
}
THRUST_NAMESPACE_END
// clang-format on
#endif

#endif
