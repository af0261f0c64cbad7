/* Stands in for CUDA's cooperative_groups/reduce.h, for tiles only. A tile states its size and shuffles
 * within itself, so the result is the same at both wavefront sizes. */
#ifndef HIPSHIM_PORT_REDUCE_H
#define HIPSHIM_PORT_REDUCE_H
#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>

namespace cooperative_groups
{

#define HIPSHIM_OPERATION(name, result)                                                                      \
    template <class T> struct name {                                                                         \
        __device__ T operator()(T a, T b) const                                                              \
        {                                                                                                    \
            return result;                                                                                   \
        }                                                                                                    \
    };

// clang-format off
HIPSHIM_OPERATION(plus, a + b)
HIPSHIM_OPERATION(less, b < a ? b : a)
HIPSHIM_OPERATION(greater, a < b ? b : a)
HIPSHIM_OPERATION(bit_and, a & b)
HIPSHIM_OPERATION(bit_or, a | b)
HIPSHIM_OPERATION(bit_xor, a ^ b)
// clang-format on
#undef HIPSHIM_OPERATION

/* Every thread of the tile gets the result. The parameter pack is the type of the tile's parent, which the
 * tiles of HIP 5.2 do not have. */
template <unsigned Size, class... Parent, class T, class Operation>
__device__ auto reduce(const thread_block_tile<Size, Parent...> &tile, T value, Operation operation)
    -> decltype(operation(value, value))
{
    decltype(operation(value, value)) result = value;
    for (unsigned distance = Size / 2; distance; distance /= 2)
        result = operation(result, tile.shfl_xor(result, distance));
    return result;
}

} // namespace cooperative_groups

#endif
