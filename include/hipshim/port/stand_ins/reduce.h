/* Stands in for CUDA's cooperative_groups/reduce.h, for tiles only. A tile states its size and shuffles
 * within itself, so the result is the same at both wavefront sizes. */
#ifndef HIPSHIM_PORT_REDUCE_H
#define HIPSHIM_PORT_REDUCE_H
#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>
#include <type_traits>

/* It is installed as port/cuda/cooperative_groups/reduce.h/cooperative_groups/reduce.h. */
#include "../../../../../cuda/group_operations.h"

namespace hipshim_port
{

/* The host pass and SPIR-V do not know the wavefront size. */
#if !defined(__HIP_DEVICE_COMPILE__) || defined(__SPIRV__)
constexpr unsigned widest_tile = 64;
#elif __clang_major__ < 22
constexpr unsigned widest_tile = __AMDGCN_WAVEFRONT_SIZE;
#elif __has_builtin(__builtin_amdgcn_ballot_w32)
constexpr unsigned widest_tile = 32;
#else
constexpr unsigned widest_tile = 64;
#endif

/* Reads the VALUE of the thread whose rank differs from this one's by the bits of DISTANCE. It moves every
 * byte, while the tile's own shuffle would convert a struct to a number. */
template <class Tile, class T> __device__ T exchange_in_tile(const Tile &tile, T value, unsigned distance)
{
    int words[(sizeof(T) + sizeof(int) - 1) / sizeof(int)] = {};
    __builtin_memcpy(words, __builtin_addressof(value), sizeof(T));
    for (int &word : words)
        word = tile.shfl_xor(word, distance);
    __builtin_memcpy(static_cast<void *>(__builtin_addressof(value)), words, sizeof(T));
    return value;
}

} // namespace hipshim_port

namespace cooperative_groups
{

/* Every thread of the tile gets the result. As in CUDA, the partial results have the type of the value.
 * The parameter pack is the type of the tile's parent, which the tiles of HIP 5.2 do not have. */
template <unsigned Size, class... Parent, class T, class Operation>
__device__ auto reduce(const thread_block_tile<Size, Parent...> &tile, T value, Operation &&operation) ->
    typename std::decay<decltype(operation(value, value))>::type
{
    static_assert(Size <= hipshim_port::widest_tile, "reduce() needs a tile that fits in one wavefront");
    if (Size > 32 && Size > static_cast<unsigned>(warpSize))
        __builtin_trap();
    for (unsigned distance = Size > 32 ? 16 : Size / 2; distance; distance /= 2)
        value = operation(value, hipshim_port::exchange_in_tile(tile, value, distance));
    /* CUDA combines two warps last, from one thread's result in each. The order shows in a sum of floats, and
     * the threads' results can differ where there is a NaN. */
    if (Size > 32) {
        value = hipshim_port::exchange_in_tile(tile, value, tile.thread_rank() % 32);
        value = operation(value, hipshim_port::exchange_in_tile(tile, value, 32));
    }
    return value;
}

} // namespace cooperative_groups

#endif
