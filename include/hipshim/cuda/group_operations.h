/* The operations that the reductions and scans of cooperative groups take. */
#pragma GCC system_header

namespace cooperative_groups
{

#define HIPSHIM_OPERATION(name, result)                                                                      \
    template <class Value> struct name {                                                                     \
        __device__ Value operator()(Value a, Value b) const                                                  \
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

} // namespace cooperative_groups
