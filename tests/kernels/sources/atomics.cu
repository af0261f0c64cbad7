// What the rule generic-16-byte-atomics supplies. Each object starts with the bytes of unwritten memory.
#include "table.h"

typedef unsigned __int128 Wide;
#define ORDER __ATOMIC_RELAXED

#ifdef __HIP__
#define FETCH_THEN(name, object, value, result) __atomic_fetch_##name(object, value, ORDER)
#define THEN_FETCH(name, object, value, result) __atomic_##name##_fetch(object, value, ORDER)
#define LOAD(object) __atomic_load_n(object, ORDER)
#define STORE(object, value) __atomic_store_n(object, value, ORDER)

template <class T> __device__ T exchange(T *object, T value)
{
    T old;
    __atomic_exchange(object, &value, &old, ORDER);
    return old;
}

template <class T> __device__ T compare_and_swap(T *object, T expected, T value)
{
    __atomic_compare_exchange(object, &expected, &value, false, ORDER, ORDER);
    return expected;
}
#else
// CUDA has only these two, so the arithmetic is a loop that stores RESULT.
#define exchange atomicExch
#define compare_and_swap atomicCAS

template <class T, class Change> __device__ T update(T *object, T value, bool gives_old, Change change)
{
    T old = 0;
    for (T found; (found = atomicCAS(object, old, change(old, value))) != old;)
        old = found;
    return gives_old ? old : change(old, value);
}

#define FETCH_THEN(name, object, value, result)                                                              \
    update(object, value, true, [](auto a, auto b) -> decltype(a) { return result; })
#define THEN_FETCH(name, object, value, result)                                                              \
    update(object, value, false, [](auto a, auto b) -> decltype(a) { return result; })
#define LOAD(object) atomicCAS(object, Wide(0), Wide(0))
#define STORE(object, value) atomicExch(object, value)
#endif

#define ADD(object, value) FETCH_THEN(add, object, value, a + b)

__device__ Wide wide_noise(const unsigned *in)
{
    return reinterpret_cast<const Wide *>(in)[(THREAD + blockIdx.x * 7) % 64];
}

__device__ unsigned digest(Wide value)
{
    return static_cast<unsigned>(value + (value >> 32) * 3 + (value >> 64) * 5 + (value >> 96) * 7);
}

// Every operation on every pair of edge values, with an object for each thread.
template <class T> __device__ void each_operation(unsigned *out)
{
    const Wide edges[] = {0, 1, ~0ULL, Wide(1) << 127, ~Wide(0)};
    __shared__ T objects[25];
    T *object = objects + THREAD, first = edges[THREAD / 5], second = edges[THREAD % 5];
    unsigned row = 0;
#define CHECK(name, result)                                                                                  \
    *object = first;                                                                                         \
    OUT(row) = digest(FETCH_THEN(name, object, second, result));                                             \
    OUT(row) = OUT(row) * 11 + digest(THEN_FETCH(name, object, second, result));                             \
    OUT(row) = OUT(row) * 11 + digest(*object);                                                              \
    row++;
    CHECK(add, Wide(a) + Wide(b))
    CHECK(sub, Wide(a) - Wide(b))
    CHECK(and, (a & b))
    CHECK(or, (a | b))
    CHECK(xor, (a ^ b))
    CHECK(nand, (~(a & b)))
    CHECK(min, (b < a ? b : a))
    CHECK(max, (a < b ? b : a))
    *object = first;
    OUT(row) = digest(compare_and_swap(object, second, T(9)));
    OUT(row + 1) = digest(exchange(object, second));
    OUT(row + 2) = digest(*object);
}

LAUNCH(each_unsigned_operation, 1, 1, 1, 25, 1, 1, 0)
KERNEL(each_unsigned_operation)
{
    each_operation<Wide>(out);
}

LAUNCH(each_signed_operation, 1, 1, 1, 25, 1, 1, 0)
KERNEL(each_signed_operation)
{
    each_operation<__int128>(out);
}

// The builtins' other spellings. Each row has what a call gave, and what it left in the object and in
// EXPECTED.
LAUNCH(other_spellings, 1, 1, 1, 4, 1, 1, 0)
KERNEL(other_spellings)
{
    __shared__ Wide objects[4];
    Wide *object = objects + THREAD, value = wide_noise(in), expected;
    unsigned row = 0;
#ifdef __HIP__
#define SCOPE __HIP_MEMORY_SCOPE_AGENT
#define EITHER(hip, cuda) hip
#else
#define EITHER(hip, cuda) cuda
#endif
#define SPELLED(hip, cuda)                                                                                   \
    *object = ~value * 3;                                                                                    \
    expected = *object + (Wide(THREAD % 2) << 100);                                                          \
    OUT(row) = digest(EITHER(hip, cuda));                                                                    \
    OUT(row) += digest(*object) * 11 + digest(expected) * 13;                                                \
    row++;
#define CUDA_SWAP (expected = atomicCAS(object, expected, value), *object == value)
    SPELLED(__atomic_exchange_n(object, value, ORDER), atomicExch(object, value))
    SPELLED(__hip_atomic_exchange(object, value, ORDER, SCOPE), atomicExch(object, value))
    SPELLED((__atomic_load(object, &expected, ORDER), 0), (expected = LOAD(object), 0))
    SPELLED(__hip_atomic_load(object, ORDER, SCOPE), LOAD(object))
    SPELLED((__atomic_store(object, &value, ORDER), 0), (STORE(object, value), 0))
    SPELLED((__hip_atomic_store(object, value, ORDER, SCOPE), 0), (STORE(object, value), 0))
    SPELLED(__atomic_compare_exchange_n(object, &expected, value, true, ORDER, ORDER), CUDA_SWAP)
    SPELLED(__hip_atomic_compare_exchange_weak(object, &expected, value, ORDER, ORDER, SCOPE), CUDA_SWAP)
    SPELLED(__hip_atomic_compare_exchange_strong(object, &expected, value, ORDER, ORDER, SCOPE), CUDA_SWAP)
#define ARITHMETIC(name, result)                                                                             \
    SPELLED(__hip_atomic_fetch_##name(object, value, ORDER, SCOPE), FETCH_THEN(name, object, value, result))
    ARITHMETIC(add, a + b)
    ARITHMETIC(and, (a & b))
    ARITHMETIC(or, (a | b))
    ARITHMETIC(xor, (a ^ b))
    ARITHMETIC(min, (b < a ? b : a))
    ARITHMETIC(max, (a < b ? b : a))
#if defined(__HIP__) && __clang_major__ < 17
    SPELLED(__atomic_fetch_sub(object, value, ORDER), )
#else
    ARITHMETIC(sub, a - b)
#endif
}

// In the rest, the lanes, wavefronts and blocks contend. The order in which they win does not show.
LAUNCH(contended_add, 2, 1, 1, 80, 1, 1, 0)
KERNEL(contended_add)
{
    ADD(reinterpret_cast<Wide *>(out) + IN(SMALL) % 2, wide_noise(in));
}

KERNEL(contended_in_both_arms)
{
    Wide *objects = reinterpret_cast<Wide *>(out);
    if (IN(NOISE) % 2)
        FETCH_THEN(xor, objects, wide_noise(in) * THREAD, a ^ b);
    else
        ADD(objects + 1, wide_noise(in));
}

// Each value that is put in comes out once, or stays. So the sum of all is fixed.
KERNEL(contended_exchange)
{
    struct alignas(16) Pair {
        unsigned long long low, high;
    };
    __shared__ Pair slot;
    if (THREAD == 0)
        slot = Pair{1, 2};
    __syncthreads();
    ADD(reinterpret_cast<Wide *>(out), bits_as<Wide>(exchange(&slot, bits_as<Pair>(wide_noise(in)))));
    __syncthreads();
    if (THREAD == 0)
        ADD(reinterpret_cast<Wide *>(out), bits_as<Wide>(slot));
}

LAUNCH(contended_retry_loop, 2, 1, 1, 128, 1, 1, 0)
KERNEL(contended_retry_loop)
{
    Wide *object = reinterpret_cast<Wide *>(out);
    if (THREAD % 16)
        return;
    Wide old = LOAD(object);
    for (Wide found; (found = compare_and_swap(object, old, old + wide_noise(in))) != old;)
        old = found;
}

// Both halves of each value are the same, so a load that is torn shows.
KERNEL(loads_beside_stores)
{
    __shared__ Wide object;
    if (THREAD == 0)
        object = 0;
    __syncthreads();
    STORE(&object, Wide(IN(NOISE)) << 64 | IN(NOISE));
    Wide seen = LOAD(&object);
    OUT(0) = seen && seen >> 64 == static_cast<unsigned long long>(seen);
}
