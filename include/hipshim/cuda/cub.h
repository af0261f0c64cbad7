/* CUB. hipCUB is read under the name cub, and what in it follows the wavefront is defined anew for 32 lanes.
 */
#ifndef HIPSHIM_CUDA_CUB_H
#define HIPSHIM_CUDA_CUB_H
#pragma GCC system_header

#include "bf16.h"
#include "groups.h"

#include "cub_memory.h"

#include <limits>

/* hipCUB starts a minimum or a maximum from these, which would be 0 for a type that it does not know. */
// clang-format off
#define HIPSHIM_LIMIT(Narrow, name, bits) static __host__ __device__ constexpr Narrow name() { return Narrow##_raw{bits}; }
#define HIPSHIM_LIMITS(Narrow, least, infinite)                                                              \
    template <> struct std::numeric_limits<Narrow> : std::numeric_limits<Narrow##_raw> {                     \
        static constexpr bool is_specialized = true, is_signed = true, has_infinity = true;                  \
        HIPSHIM_LIMIT(Narrow, min, least)                                                                    \
        HIPSHIM_LIMIT(Narrow, max, infinite - 1)                                                             \
        HIPSHIM_LIMIT(Narrow, lowest, 0x8000 | (infinite - 1))                                               \
        HIPSHIM_LIMIT(Narrow, infinity, infinite)                                                            \
    };
HIPSHIM_LIMITS(__half, 0x400, 0x7c00)
HIPSHIM_LIMITS(__nv_bfloat16, 0x80, 0x7f80)
#undef HIPSHIM_LIMITS
#undef HIPSHIM_LIMIT
// clang-format on

#include "generated/enter_rocm.h"
#include <hipcub/hipcub.hpp>
#include "generated/leave_rocm.h"

#include "cub_device.h"
#include "cub_partial_warps.h"

/* The release that comes with CUDA 12.4. */
#define CUB_VERSION 200302
#define CUB_MAJOR_VERSION 2
#define CUB_MINOR_VERSION 3
#define CUB_SUBMINOR_VERSION 2
#ifdef __CUDA_ARCH__
#define CUB_PTX_ARCH __CUDA_ARCH__
#else
#define CUB_PTX_ARCH 0
#endif
#define CUB_PTX_WARP_THREADS 32
#define CUB_PTX_LOG_WARP_THREADS 5
#define CubDebug HipcubDebug
#define CubDebugExit(call) (HipcubDebug(call) ? exit(1) : (void)0)

// clang-format off
namespace cub
{

template <class Item, int Lanes = 32, int Arch = 0>
using WarpReduce = std::conditional_t<(Lanes & (Lanes - 1)) == 0, WarpReduce_of_rocm<Item, Lanes>,
                                      hipshim_cuda::partial_warp_reduce<Item, Lanes>>;
template <class Item, int Lanes = 32, int Arch = 0>
using WarpScan = std::conditional_t<(Lanes & (Lanes - 1)) == 0, WarpScan_of_rocm<Item, Lanes>,
                                    hipshim_cuda::partial_warp_scan<Item, Lanes>>;
template <class Item, int Count, int Lanes = 32, int Arch = 0> using WarpExchange = WarpExchange_of_rocm<Item, Count, Lanes>;
template <class Item, int Count, WarpLoadAlgorithm Algorithm = WARP_LOAD_DIRECT, int Lanes = 32, int Arch = 0>
using WarpLoad = WarpLoad_of_rocm<Item, Count, Algorithm, Lanes>;
template <class Item, int Count, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int Lanes = 32, int Arch = 0>
using WarpStore = WarpStore_of_rocm<Item, Count, Algorithm, Lanes>;
template <class Key, int Count, int Lanes = 32, class Item = NullType, int Arch = 0>
using WarpMergeSort = WarpMergeSort_of_rocm<Key, Count, Lanes, Item>;

HIPSHIM_DEVICE_FUNCTION unsigned LaneId() { return hipshim_cuda::lane_in_warp(); }
HIPSHIM_DEVICE_FUNCTION unsigned WarpId() { return hipshim_cuda::rank_in_block() / 32; }
HIPSHIM_DEVICE_FUNCTION unsigned LaneMaskLt() { return (1u << LaneId()) - 1; }
HIPSHIM_DEVICE_FUNCTION unsigned LaneMaskLe() { return (2u << LaneId()) - 1; }
HIPSHIM_DEVICE_FUNCTION unsigned LaneMaskGt() { return ~LaneMaskLe(); }
HIPSHIM_DEVICE_FUNCTION unsigned LaneMaskGe() { return ~LaneMaskLt(); }

template <int Lanes, class Item> __device__ Item ShuffleUp(Item item, int distance, int first_lane, unsigned mask)
{
    const Item moved = __shfl_up_sync(mask, item, distance, Lanes);
    return (int)LaneId() % Lanes - distance < first_lane ? item : moved;
}

template <int Lanes, class Item> __device__ Item ShuffleDown(Item item, int distance, int last_lane, unsigned mask)
{
    const Item moved = __shfl_down_sync(mask, item, distance, Lanes);
    return (int)LaneId() % Lanes + distance > last_lane ? item : moved;
}

} // namespace cub
// clang-format on

#endif
