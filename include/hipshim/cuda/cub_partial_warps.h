/* CUB's warps whose size is no power of two. Each is the first lanes of a warp of 32, while hipCUB packs them
 * into the wavefront. So these use the classes for 32 lanes, and keep them from the lanes that take no part.
 */
#pragma GCC system_header

// clang-format off
namespace hipshim_cuda
{

template <class Item, int Lanes> class partial_warp_reduce
{
    using Whole = cub::WarpReduce_of_rocm<Item, 32>;
    Whole whole;

public:
    using TempStorage = typename Whole::TempStorage;
    __device__ partial_warp_reduce(TempStorage &storage) : whole(storage) {}

    template <class Operation> __device__ Item Reduce(Item item, Operation operation, int count = Lanes)
    {
        return whole.Reduce(item, operation, count < Lanes ? count : Lanes);
    }
    template <class Flag, class Operation> __device__ Item TailSegmentedReduce(Item item, Flag is_tail, Operation operation)
    {
        return whole.TailSegmentedReduce(item, int(is_tail || lane_in_warp() == Lanes - 1), operation);
    }
    template <class Flag, class Operation> __device__ Item HeadSegmentedReduce(Item item, Flag is_head, Operation operation)
    {
        return TailSegmentedReduce(item, rocprim::ballot(bool(is_head)) >> rocprim::lane_id() & 2, operation);
    }
    __device__ Item Sum(Item item, int count = Lanes) { return Reduce(item, cub::Sum(), count); }
    template <class Flag> __device__ Item TailSegmentedSum(Item item, Flag is_tail) { return TailSegmentedReduce(item, is_tail, cub::Sum()); }
    template <class Flag> __device__ Item HeadSegmentedSum(Item item, Flag is_head) { return HeadSegmentedReduce(item, is_head, cub::Sum()); }
};

/* A lane's result depends only on the lanes before it, so only the totals need another source. */
template <class Item, int Lanes> class partial_warp_scan : public cub::WarpScan_of_rocm<Item, 32>
{
    using Whole = cub::WarpScan_of_rocm<Item, 32>;

    template <class Operation> __device__ Item total_of(Item item, Operation operation)
    {
        Whole::InclusiveScan(item, item, operation);
        return Whole::Broadcast(item, Lanes - 1);
    }

public:
    __device__ partial_warp_scan(typename Whole::TempStorage &storage) : Whole(storage) {}

#define HIPSHIM_WITH_TOTAL(kind)                                                                             \
    using Whole::kind##Sum;                                                                                  \
    using Whole::kind##Scan;                                                                                 \
    __device__ void kind##Sum(Item item, Item &result, Item &total)                                          \
    {                                                                                                        \
        Whole::kind##Sum(item, result);                                                                      \
        total = total_of(item, cub::Sum());                                                                  \
    }                                                                                                        \
    template <class Operation>                                                                               \
    __device__ void kind##Scan(Item item, Item &result, Operation operation, Item &total)                    \
    {                                                                                                        \
        Whole::kind##Scan(item, result, operation);                                                          \
        total = total_of(item, operation);                                                                   \
    }                                                                                                        \
    template <class Operation>                                                                               \
    __device__ void kind##Scan(Item item, Item &result, Item initial, Operation operation, Item &total)      \
    {                                                                                                        \
        Whole::kind##Scan(item, result, initial, operation);                                                 \
        total = total_of(item, operation);                                                                   \
    }
    HIPSHIM_WITH_TOTAL(Inclusive)
    HIPSHIM_WITH_TOTAL(Exclusive)
#undef HIPSHIM_WITH_TOTAL
};

} // namespace hipshim_cuda
// clang-format on
