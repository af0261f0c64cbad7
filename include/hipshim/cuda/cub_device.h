/* The algorithms for a whole device in which hipCUB accumulates in another type than CUB. */
#pragma GCC system_header

#include "accumulator.h"

// clang-format off
namespace hipshim_cuda
{

template <class Operation, class Initial, class Input>
using cub_operation = accumulating<Operation, rocprim::detail::input_type_t<Initial>, item_of<Input>>;

/* The last parameter is CUB's debug_synchronous, which has no effect there either. */
#define HIPSHIM_ALGORITHM(name, ...) \
    static cudaError_t name(void *scratch, size_t &size, __VA_ARGS__, cudaStream_t stream = 0, bool = false)

/* A template, since older releases lack some of these members. */
template <class Base> struct device_scan : Base {
    /* The explicit arguments avoid the overload for a FutureValue, which hipCUB 3 reads on the host. */
    template <class Input, class Output, class Operation, class Initial>
    HIPSHIM_ALGORITHM(ExclusiveScan, Input in, Output out, Operation operation, Initial initial, size_t count)
    {
        using Exact = cub_operation<Operation, Initial, Input>;
        return Base::template ExclusiveScan<Input, Output, Exact, Initial>(scratch, size, in, out, Exact{operation},
                                                                           initial, count, stream);
    }

    template <class Data, class Operation, class Initial>
    HIPSHIM_ALGORITHM(ExclusiveScan, Data data, Operation operation, Initial initial, size_t count)
    {
        return ExclusiveScan(scratch, size, data, data, operation, initial, count, stream);
    }

    template <class Input, class Output, class Operation, class Initial>
    HIPSHIM_ALGORITHM(InclusiveScanInit, Input in, Output out, Operation operation, Initial initial, size_t count)
    {
        return Base::InclusiveScanInit(scratch, size, in, out, cub_operation<Operation, Initial, Input>{operation},
                                       initial, count, stream);
    }

    template <class Keys, class Input, class Output, class Operation, class Initial, class Equal = cub::Equality>
    HIPSHIM_ALGORITHM(ExclusiveScanByKey, Keys keys, Input in, Output out, Operation operation, Initial initial,
                      size_t count, Equal equal = Equal())
    {
        return Base::ExclusiveScanByKey(scratch, size, keys, in, out, cub_operation<Operation, Initial, Input>{operation},
                                        initial, count, equal, stream);
    }
};

struct device_segmented_reduce : cub::DeviceSegmentedReduce_of_rocm {
    template <class Input, class Output, class Offsets, class Operation, class Initial>
    HIPSHIM_ALGORITHM(Reduce, Input in, Output out, int count, Offsets starts, Offsets ends, Operation operation,
                      Initial initial)
    {
        return rocprim::segmented_reduce(scratch, size, in, out, count, starts, ends,
                                         cub_operation<Operation, Initial, Input>{operation}, initial, stream);
    }

#define HIPSHIM_REDUCTION(name, ...)                                                                         \
    template <class Input, class Output, class Offsets>                                                      \
    HIPSHIM_ALGORITHM(name, Input in, Output out, int count, Offsets starts, Offsets ends)                   \
    {                                                                                                        \
        return Reduce(scratch, size, in, out, count, starts, ends, cub::name(), __VA_ARGS__, stream);        \
    }
    HIPSHIM_REDUCTION(Sum, item_of<std::conditional_t<std::is_void<item_of<Output>>::value, Input, Output>>())
    HIPSHIM_REDUCTION(Min, std::numeric_limits<item_of<Input>>::max())
    HIPSHIM_REDUCTION(Max, std::numeric_limits<item_of<Input>>::lowest())
#undef HIPSHIM_REDUCTION
};
#undef HIPSHIM_ALGORITHM

} // namespace hipshim_cuda

namespace cub
{
using DeviceScan = hipshim_cuda::device_scan<DeviceScan_of_rocm>;
using DeviceSegmentedReduce = hipshim_cuda::device_segmented_reduce;
}
// clang-format on
