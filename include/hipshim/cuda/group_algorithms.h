/* reduce.h, scan.h and memcpy_async.h of cooperative groups. */
#ifndef HIPSHIM_CUDA_GROUP_ALGORITHMS_H
#define HIPSHIM_CUDA_GROUP_ALGORITHMS_H
#pragma GCC system_header

#include "groups.h"

#ifdef HIPSHIM_COMPILES_KERNELS
#include "group_operations.h"

#include <type_traits>

namespace cooperative_groups
{

template <class Value, class Operation>
using combined = typename std::decay<decltype(hipshim_warp::any_value<Operation>()(
    hipshim_warp::any_value<Value>(), hipshim_warp::any_value<Value>()))>::type;

template <class Group, class Value, class Operation = plus<Value>>
__device__ combined<Value, Operation> inclusive_scan(const Group &group, Value value,
                                                     Operation &&operation = {})
{
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        Value earlier = group.shfl_up(value, distance);
        if (distance <= group.thread_rank())
            value = operation(value, earlier);
    }
    return value;
}

template <class Group, class Value, class Operation = plus<Value>>
__device__ combined<Value, Operation> exclusive_scan(const Group &group, Value value,
                                                     Operation &&operation = {})
{
    const combined<Value, Operation> earlier = group.shfl_up(inclusive_scan(group, value, operation), 1);
    return group.thread_rank() ? earlier : combined<Value, Operation>{};
}

/* Both forms combine the values in CUDA's order, which shows in a sum of floats. */
template <unsigned TileSize, class Value, class Operation>
__device__ combined<Value, Operation> reduce(const thread_block_tile<TileSize> &tile, Value value,
                                             Operation &&operation)
{
    for (unsigned distance = TileSize / 2; distance; distance /= 2)
        value = operation(value, tile.shfl_xor(value, distance));
    return value;
}

template <class Value, class Operation>
__device__ combined<Value, Operation> reduce(const coalesced_group &group, Value value, Operation &&operation)
{
    group.sync();
    if (group.size() != 32)
        return group.shfl(inclusive_scan(group, value, operation), group.size() - 1);
    /* A shuffle would get a constant mask here, which could then seem to name lanes that have exited. */
    for (unsigned distance = 16; distance; distance /= 2)
        value =
            operation(value, hipshim_warp::read_lane(value, hipshim_warp::lane_in_wavefront() ^ distance));
    return value;
}

/* The copy is done at once, which CUDA allows. */
template <class Group, class Item>
__device__ void memcpy_async(const Group &group, Item *to, const Item *from, size_t bytes)
{
    for (size_t at = group.thread_rank(); at < bytes; at += group.size())
        reinterpret_cast<char *>(to)[at] = reinterpret_cast<const char *>(from)[at];
}

template <class Group, class Item>
__device__ void memcpy_async(const Group &group, Item *to, size_t room, const Item *from, size_t count)
{
    memcpy_async(group, to, from, (room < count ? room : count) * sizeof(Item));
}

template <class Group> __device__ void wait(const Group &group)
{
    group.sync();
}

template <unsigned Stages, class Group> __device__ void wait_prior(const Group &group)
{
    group.sync();
}

} // namespace cooperative_groups
#endif

#endif
