/* A thread's place in the grid and in its warp of 32 lanes. warp.h has the functions that take a mask. */
#pragma GCC system_header

/* Unlike HIP's, these convert to uint3, and their members are plain numbers in every release. */
// clang-format off
#define HIPSHIM_COORDINATE(member, query, index)                                                             \
    __declspec(property(get = get_##member)) unsigned member;                                                \
    static __device__ __forceinline__ unsigned get_##member() { return query(index); }

#define HIPSHIM_COORDINATES(name, query)                                                                     \
    constexpr struct hipshim_##name {                                                                        \
        HIPSHIM_COORDINATE(x, query, 0)                                                                      \
        HIPSHIM_COORDINATE(y, query, 1)                                                                      \
        HIPSHIM_COORDINATE(z, query, 2)                                                                      \
        __device__ __forceinline__ operator dim3() const { return dim3(x, y, z); }                           \
        __device__ __forceinline__ operator uint3() const { return uint3{x, y, z}; }                         \
        /* It has the size of a uint3, but the numbers are not in memory. */                                 \
        unsigned hipshim_unused[3];                                                                          \
        void operator&() const = delete;                                                                     \
    } name{};

HIPSHIM_COORDINATES(threadIdx, __ockl_get_local_id)
HIPSHIM_COORDINATES(blockIdx, __ockl_get_group_id)
HIPSHIM_COORDINATES(blockDim, __ockl_get_local_size)
HIPSHIM_COORDINATES(gridDim, __ockl_get_num_groups)
#undef HIPSHIM_COORDINATES
#undef HIPSHIM_COORDINATE

constexpr int warpSize = 32;

HIPSHIM_DEVICE_FUNCTION unsigned __activemask() { return hipshim_warp::ballot(true); }

/* The forms from before CUDA 9, which act on the lanes that are active. */
HIPSHIM_DEVICE_FUNCTION unsigned __ballot(int vote) { return hipshim_warp::ballot(vote); }
HIPSHIM_DEVICE_FUNCTION int __any(int vote) { return hipshim_warp::ballot(vote) != 0; }
HIPSHIM_DEVICE_FUNCTION int __all(int vote) { return hipshim_warp::ballot(!vote) == 0; }

#define HIPSHIM_SHUFFLE(name, mode, Operand)                                                                 \
    template <class Value>                                                                                   \
    __device__ __forceinline__ hipshim_warp::moved<Value> name(Value value, Operand operand, int width = 32) \
    {                                                                                                        \
        using namespace hipshim_warp;                                                                        \
        return read_lane<moved<Value>>(value, source_lane<mode>(operand, width));                            \
    }

HIPSHIM_SHUFFLE(__shfl, by_index, int)
HIPSHIM_SHUFFLE(__shfl_up, up, unsigned)
HIPSHIM_SHUFFLE(__shfl_down, down, unsigned)
HIPSHIM_SHUFFLE(__shfl_xor, butterfly, int)
#undef HIPSHIM_SHUFFLE

/* CUDA promises only that the pause is at most twice as long as asked. */
HIPSHIM_DEVICE_FUNCTION void __nanosleep(unsigned) { __builtin_amdgcn_s_sleep(1); }
// clang-format on
