/* CUB and Thrust accumulate in the type of operation(initial value, item). ROCm's libraries take the type
 * from only one of the two, or from the output, so that a sum of floats from 0 would be a sum of ints. */
#ifndef HIPSHIM_CUDA_ACCUMULATOR_H
#define HIPSHIM_CUDA_ACCUMULATOR_H
#pragma GCC system_header

#include <iterator>
#include <type_traits>
#include <utility>

// clang-format off
namespace hipshim_cuda
{

template <class Iterator> using item_of = typename std::iterator_traits<Iterator>::value_type;

/* A class, since a host function could not ask this of an operation that only the device has. */
template <class Operation, class Left, class Right, class = void> struct accumulator {};
template <class Operation, class Left, class Right>
struct accumulator<Operation, Left, Right,
                   decltype(void(std::declval<Operation &>()(std::declval<Left &>(), std::declval<Right &>())))>
    : std::decay<decltype(std::declval<Operation &>()(std::declval<Left &>(), std::declval<Right &>()))> {};

/* The operation, with CUDA's type of result whatever its operands are. */
template <class Operation, class Initial, class Item> struct accumulating {
    using type = typename accumulator<Operation, Initial, Item>::type;
    mutable Operation operation;

    template <class Left, class Right> __host__ __device__ type operator()(const Left &left, const Right &right) const
    {
        type first = static_cast<type>(left), second = static_cast<type>(right);
        return operation(first, second);
    }
};

} // namespace hipshim_cuda
// clang-format on

#endif
