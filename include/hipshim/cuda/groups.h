/* cooperative_groups.h, for warps of 32 lanes. HIP's tiles and coalesced groups follow the wavefront. */
#ifndef HIPSHIM_CUDA_GROUPS_H
#define HIPSHIM_CUDA_GROUPS_H
#pragma GCC system_header

#include "runtime.h"

#ifdef HIPSHIM_COMPILES_KERNELS
#define HIPSHIM_INLINE __device__ __forceinline__

// clang-format off
namespace hipshim_cuda
{

HIPSHIM_INLINE unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
HIPSHIM_INLINE unsigned rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
HIPSHIM_INLINE unsigned lane_in_warp() { return hipshim_warp::lane_in_wavefront() & 31; }
HIPSHIM_INLINE unsigned lowest_bits(unsigned count) { return count < 32 ? (1u << count) - 1 : ~0u; }

/* LANES without the lowest COUNT of them. */
HIPSHIM_INLINE unsigned without_lowest(unsigned lanes, unsigned count)
{
    for (; count && lanes; count--)
        lanes &= lanes - 1;
    return lanes;
}

/* What tiles and coalesced groups share. Group has lanes(), and ranked() to turn a set of lanes into ranks. */
template <class Group> class group_in_warp {
    HIPSHIM_INLINE const Group &self() const { return static_cast<const Group &>(*this); }

  public:
    HIPSHIM_INLINE void sync() const { __syncwarp(self().lanes()); }
    HIPSHIM_INLINE int any(int vote) const { return __any_sync(self().lanes(), vote); }
    HIPSHIM_INLINE int all(int vote) const { return __all_sync(self().lanes(), vote); }
    HIPSHIM_INLINE unsigned ballot(int vote) const { return self().ranked(__ballot_sync(self().lanes(), vote)); }
    template <class Value> HIPSHIM_INLINE unsigned match_any(Value value) const
    {
        return self().ranked(__match_any_sync(self().lanes(), value));
    }
    template <class Value> HIPSHIM_INLINE unsigned match_all(Value value, int &are_same) const
    {
        return self().ranked(__match_all_sync(self().lanes(), value, &are_same));
    }
};

} // namespace hipshim_cuda

namespace cooperative_groups
{

/* Any group within a block. A set of no lanes stands for the whole block. */
class thread_group {
  protected:
    unsigned m_lanes;

  public:
    HIPSHIM_INLINE explicit thread_group(unsigned lanes) : m_lanes(lanes) {}
    HIPSHIM_INLINE unsigned lanes() const { return m_lanes; }
    HIPSHIM_INLINE void sync() const { m_lanes ? __syncwarp(m_lanes) : __syncthreads(); }
    HIPSHIM_INLINE unsigned long long size() const { return m_lanes ? __popc(m_lanes) : hipshim_cuda::threads_in_block(); }
    HIPSHIM_INLINE unsigned long long num_threads() const { return size(); }
    HIPSHIM_INLINE unsigned long long thread_rank() const
    {
        using namespace hipshim_cuda;
        return m_lanes ? __popc(m_lanes & lowest_bits(lane_in_warp())) : rank_in_block();
    }
};

class thread_block : public thread_group {
  public:
    HIPSHIM_INLINE thread_block() : thread_group(0) {}
    static HIPSHIM_INLINE void sync() { __syncthreads(); }
    static HIPSHIM_INLINE unsigned size() { return hipshim_cuda::threads_in_block(); }
    static HIPSHIM_INLINE unsigned num_threads() { return size(); }
    static HIPSHIM_INLINE unsigned thread_rank() { return hipshim_cuda::rank_in_block(); }
    static HIPSHIM_INLINE dim3 group_index() { return blockIdx; }
    static HIPSHIM_INLINE dim3 thread_index() { return threadIdx; }
    static HIPSHIM_INLINE dim3 group_dim() { return blockDim; }
    static HIPSHIM_INLINE dim3 dim_threads() { return blockDim; }
};

/* It is no thread_group, which would sync only the block. */
class grid_group {
    typedef unsigned long long count;

  public:
    static HIPSHIM_INLINE bool is_valid() { return __ockl_grid_is_valid(); }
    static HIPSHIM_INLINE void sync() { is_valid() ? __ockl_grid_sync() : __builtin_trap(); }
    static HIPSHIM_INLINE count num_blocks() { return count(gridDim.x) * gridDim.y * gridDim.z; }
    static HIPSHIM_INLINE count block_rank() { return (count(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
    static HIPSHIM_INLINE count size() { return num_blocks() * thread_block::size(); }
    static HIPSHIM_INLINE count num_threads() { return size(); }
    static HIPSHIM_INLINE count thread_rank() { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
    static HIPSHIM_INLINE dim3 block_index() { return blockIdx; }
    static HIPSHIM_INLINE dim3 group_dim() { return gridDim; }
    static HIPSHIM_INLINE dim3 dim_blocks() { return gridDim; }
};

/* A group that is one of several parts of its parent. */
class group_part : public thread_group {
    unsigned m_rank, m_count;

  public:
    HIPSHIM_INLINE group_part(unsigned lanes, unsigned rank, unsigned count) : thread_group(lanes), m_rank(rank), m_count(count) {}
    HIPSHIM_INLINE unsigned meta_group_rank() const { return m_rank; }
    HIPSHIM_INLINE unsigned meta_group_size() const { return m_count; }
};

class coalesced_group : public group_part, public hipshim_cuda::group_in_warp<coalesced_group> {
  public:
    HIPSHIM_INLINE explicit coalesced_group(unsigned lanes, unsigned rank = 0, unsigned count = 1) : group_part(lanes, rank, count) {}
    using group_in_warp::sync;
    HIPSHIM_INLINE unsigned size() const { return __popc(m_lanes); }
    HIPSHIM_INLINE unsigned num_threads() const { return size(); }
    HIPSHIM_INLINE unsigned thread_rank() const { return __popc(m_lanes & hipshim_cuda::lowest_bits(hipshim_cuda::lane_in_warp())); }

    HIPSHIM_INLINE unsigned ranked(unsigned lanes) const
    {
        unsigned ranks = 0;
        for (unsigned left = m_lanes, rank = 1; left; left &= left - 1, rank *= 2)
            ranks |= lanes & left & -left ? rank : 0;
        return ranks;
    }

    /* A rank outside the group gives the caller's own value. */
    template <class Value> HIPSHIM_INLINE Value shfl(Value value, unsigned rank) const
    {
        const unsigned from = hipshim_cuda::without_lowest(m_lanes, rank);
        return __shfl_sync(m_lanes, value, from ? __ffs(from) - 1 : hipshim_cuda::lane_in_warp());
    }
    template <class Value> HIPSHIM_INLINE Value shfl_down(Value value, unsigned distance) const { return shfl(value, thread_rank() + distance); }
    template <class Value> HIPSHIM_INLINE Value shfl_up(Value value, unsigned distance) const { return shfl(value, thread_rank() - distance); }
};

template <unsigned TileSize, class Parent = void> class thread_block_tile;

template <unsigned TileSize>
class thread_block_tile<TileSize, void> : public group_part, public hipshim_cuda::group_in_warp<thread_block_tile<TileSize>> {
    static_assert(TileSize <= 32, "hipshim's CUDA has no tiles of more than 32 threads");
    static_assert(TileSize && !(TileSize & (TileSize - 1)), "the size of a tile must be a power of two");
    static HIPSHIM_INLINE unsigned first_lane() { return hipshim_cuda::lane_in_warp() & -TileSize; }

  public:
    HIPSHIM_INLINE thread_block_tile(unsigned rank, unsigned count) : group_part(lanes(), rank, count) {}
    HIPSHIM_INLINE operator coalesced_group() const { return coalesced_group(lanes(), meta_group_rank(), meta_group_size()); }
    using hipshim_cuda::group_in_warp<thread_block_tile>::sync;
    static HIPSHIM_INLINE unsigned lanes() { return hipshim_cuda::lowest_bits(TileSize) << first_lane(); }
    static HIPSHIM_INLINE unsigned ranked(unsigned lanes) { return lanes >> first_lane(); }
    static constexpr HIPSHIM_INLINE unsigned size() { return TileSize; }
    static constexpr HIPSHIM_INLINE unsigned num_threads() { return TileSize; }
    static HIPSHIM_INLINE unsigned thread_rank() { return hipshim_cuda::lane_in_warp() % TileSize; }

    template <class Value> HIPSHIM_INLINE Value shfl(Value value, int rank) const { return __shfl_sync(lanes(), value, rank, TileSize); }
    template <class Value> HIPSHIM_INLINE Value shfl_down(Value value, unsigned distance) const { return __shfl_down_sync(lanes(), value, distance, TileSize); }
    template <class Value> HIPSHIM_INLINE Value shfl_up(Value value, unsigned distance) const { return __shfl_up_sync(lanes(), value, distance, TileSize); }
    template <class Value> HIPSHIM_INLINE Value shfl_xor(Value value, unsigned bits) const { return __shfl_xor_sync(lanes(), value, bits, TileSize); }
};

template <unsigned TileSize, class Parent> class thread_block_tile : public thread_block_tile<TileSize> {
  public:
    using thread_block_tile<TileSize>::thread_block_tile;
};

HIPSHIM_INLINE thread_block this_thread_block() { return thread_block(); }
HIPSHIM_INLINE grid_group this_grid() { return grid_group(); }
HIPSHIM_INLINE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
HIPSHIM_INLINE thread_block_tile<1> this_thread() { return {0, 1}; }

template <class Group> HIPSHIM_INLINE void sync(const Group &group) { group.sync(); }
template <class Group> HIPSHIM_INLINE void synchronize(const Group &group) { group.sync(); }
template <class Group> HIPSHIM_INLINE auto thread_rank(const Group &group) -> decltype(group.thread_rank()) { return group.thread_rank(); }
template <class Group> HIPSHIM_INLINE auto group_size(const Group &group) -> decltype(group.size()) { return group.size(); }

template <unsigned TileSize> HIPSHIM_INLINE thread_block_tile<TileSize, thread_block> tiled_partition(const thread_block &block)
{
    return {block.thread_rank() / TileSize, (block.size() + TileSize - 1) / TileSize};
}

template <unsigned TileSize, unsigned ParentSize, class Grandparent>
HIPSHIM_INLINE thread_block_tile<TileSize, thread_block_tile<ParentSize, Grandparent>>
tiled_partition(const thread_block_tile<ParentSize, Grandparent> &parent)
{
    static_assert(TileSize <= ParentSize, "a tile cannot be larger than its parent");
    return {parent.thread_rank() / TileSize, ParentSize / TileSize};
}

HIPSHIM_INLINE coalesced_group tiled_partition(const thread_group &parent, unsigned size)
{
    using namespace hipshim_cuda;
    if (!size || size > 32 || size & (size - 1))
        __builtin_trap();
    const unsigned rank = parent.thread_rank(), count = parent.size();
    const unsigned in_warp = parent.lanes() ? parent.lanes() : lowest_bits(count - (rank & -32));
    const unsigned from_first = without_lowest(in_warp, rank & 31 & -size);
    return coalesced_group(from_first ^ without_lowest(from_first, size), rank / size, (count + size - 1) / size);
}

template <class Group, class Label> HIPSHIM_INLINE coalesced_group labeled_partition(const Group &parent, Label label)
{
    const unsigned same = __match_any_sync(parent.lanes(), label), first = same & -same;
    const unsigned leaders = __ballot_sync(parent.lanes(), first >> hipshim_cuda::lane_in_warp() == 1);
    return coalesced_group(same, __popc(leaders & (first - 1)), __popc(leaders));
}

template <class Group> HIPSHIM_INLINE coalesced_group binary_partition(const Group &parent, bool side)
{
    const unsigned on_true = __ballot_sync(parent.lanes(), side), on_false = parent.lanes() ^ on_true;
    const bool is_split = on_true && on_false;
    return coalesced_group(side ? on_true : on_false, is_split && side, 1 + is_split);
}

} // namespace cooperative_groups
// clang-format on

#undef HIPSHIM_INLINE
#endif

#endif
