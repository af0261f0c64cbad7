/* CUB's loads and stores with cache modifiers. In hipCUB, which of them reach memory depends on the release
 * and the type. This takes the place of its two headers, so that its iterators and GridBarrier use these too.
 */
#pragma GCC system_header
#define HIPCUB_ROCPRIM_THREAD_THREAD_LOAD_HPP_
#define HIPCUB_ROCPRIM_THREAD_THREAD_STORE_HPP_

#include "accumulator.h"

// clang-format off
namespace cub
{

enum CacheLoadModifier { LOAD_DEFAULT, LOAD_CA, LOAD_CG, LOAD_CS, LOAD_CV, LOAD_LDG, LOAD_VOLATILE };
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

/* A modifier has an effect only with a pointer. */
template <CacheLoadModifier, class Iterator> __device__ hipshim_cuda::item_of<Iterator> ThreadLoad(Iterator place)
{
    return *place;
}

template <CacheStoreModifier, class Iterator, class Value> __device__ void ThreadStore(Iterator place, Value value)
{
    *place = value;
}

template <CacheLoadModifier Modifier, class Item> __device__ std::remove_cv_t<Item> ThreadLoad(Item *place)
{
    const auto *plain = const_cast<const std::remove_cv_t<Item> *>(place);
    if (Modifier == LOAD_CG || Modifier == LOAD_CV || Modifier == LOAD_VOLATILE || std::is_volatile<Item>::value)
        return hipshim_port::load_uncached(plain);
    return *plain;
}

template <CacheStoreModifier Modifier, class Item, class Value> __device__ void ThreadStore(Item *place, Value value)
{
    using Plain = std::remove_volatile_t<Item>;
    if (Modifier == STORE_CG || Modifier == STORE_WT || Modifier == STORE_VOLATILE || std::is_volatile<Item>::value)
        hipshim_port::store_uncached<Plain>(const_cast<Plain *>(place), value);
    else
        *const_cast<Plain *>(place) = value;
}

} // namespace cub
// clang-format on
