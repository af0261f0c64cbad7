/* Lets device code use the __atomic_ and __hip_atomic_ builtins on 16-byte objects, which AMD GPUs have no
 * instructions for. Other sizes still reach the builtins, and the host pass sees nothing of this file.
 *
 * The operations take a lock. They are atomic against each other within one code object on one GPU, and not
 * against the host, another GPU, another code object, or an access of another size. */
#if defined(__HIP_DEVICE_COMPILE__) && !defined(HIPSHIM_GENERIC_ATOMICS_H)
#define HIPSHIM_GENERIC_ATOMICS_H
#pragma clang system_header

#include "locked_atomics.h"

namespace hipshim
{

struct gpu_wave {
    static HIPSHIM_ANYWHERE unsigned long long active_lanes()
    {
#if __has_builtin(__builtin_amdgcn_ballot_w32)
        return __builtin_amdgcn_ballot_w32(true);
#elif __has_builtin(__builtin_amdgcn_ballot_w64)
        return __builtin_amdgcn_ballot_w64(true);
#else
        enum {
            not_equal = 33
        };
        return __builtin_amdgcn_uicmp(1, 0, not_equal);
#endif
    }
    static HIPSHIM_ANYWHERE unsigned lane()
    {
        return __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0));
    }
    static HIPSHIM_ANYWHERE void rejoin()
    {
        __builtin_amdgcn_wave_barrier();
    }
    static HIPSHIM_ANYWHERE void pause()
    {
        __builtin_amdgcn_s_sleep(1);
    }
};

/* The primary template is for sizes other than 16. The branch that is not chosen must still compile, so these
 * functions accept any arguments. */
template <class Pointer, bool = sizeof(*Pointer()) == 16> struct atomics_for {
    static const bool needs_lock = false;
#define HIPSHIM_UNUSED(name)                                                                                 \
    template <class... Any> static HIPSHIM_ANYWHERE void name(Any...)                                        \
    {                                                                                                        \
    }
#define HIPSHIM_UNUSED_PAIR(name) HIPSHIM_UNUSED(name) HIPSHIM_UNUSED(name##_n)
#define HIPSHIM_UNUSED_ARITHMETIC(name) HIPSHIM_UNUSED(fetch_##name) HIPSHIM_UNUSED(name##_fetch)
    HIPSHIM_UNUSED_PAIR(load)
    HIPSHIM_UNUSED_PAIR(store)
    HIPSHIM_UNUSED_PAIR(exchange)
    HIPSHIM_UNUSED_PAIR(compare_exchange)
    HIPSHIM_UNUSED_ARITHMETIC(add)
    HIPSHIM_UNUSED_ARITHMETIC(sub)
    HIPSHIM_UNUSED_ARITHMETIC(and)
    HIPSHIM_UNUSED_ARITHMETIC(or)
    HIPSHIM_UNUSED_ARITHMETIC(xor)
    HIPSHIM_UNUSED_ARITHMETIC(nand)
    HIPSHIM_UNUSED_ARITHMETIC(min)
    HIPSHIM_UNUSED_ARITHMETIC(max)
#undef HIPSHIM_UNUSED_ARITHMETIC
#undef HIPSHIM_UNUSED_PAIR
#undef HIPSHIM_UNUSED
};

template <class T> struct atomics_for<T *, true> : locked_atomics<T, gpu_wave> {
    static const bool needs_lock = true;
};

template <class T, class... Rest> HIPSHIM_ANYWHERE T *plain_pointer(const volatile T *, Rest...);

} // namespace hipshim

/* The arguments are passed on as one list, because the preprocessor would split them at a comma between
 * template arguments. Only the chosen branch is evaluated or generates code. The builtin's name inside its
 * own macro is not expanded again. */
#define HIPSHIM_ATOMICS_FOR(...) ::hipshim::atomics_for<__typeof__(::hipshim::plain_pointer(__VA_ARGS__))>
#define HIPSHIM_ATOMIC(builtin, operation, ...)                                                              \
    __builtin_choose_expr(HIPSHIM_ATOMICS_FOR(__VA_ARGS__)::needs_lock,                                      \
                          HIPSHIM_ATOMICS_FOR(__VA_ARGS__)::operation(__VA_ARGS__), builtin(__VA_ARGS__))

#define __atomic_load(...) HIPSHIM_ATOMIC(__atomic_load, load, __VA_ARGS__)
#define __atomic_store(...) HIPSHIM_ATOMIC(__atomic_store, store, __VA_ARGS__)
#define __atomic_exchange(...) HIPSHIM_ATOMIC(__atomic_exchange, exchange, __VA_ARGS__)
#define __atomic_compare_exchange(...)                                                                       \
    HIPSHIM_ATOMIC(__atomic_compare_exchange, compare_exchange, __VA_ARGS__)
#define __atomic_load_n(...) HIPSHIM_ATOMIC(__atomic_load_n, load_n, __VA_ARGS__)
#define __atomic_store_n(...) HIPSHIM_ATOMIC(__atomic_store_n, store_n, __VA_ARGS__)
#define __atomic_exchange_n(...) HIPSHIM_ATOMIC(__atomic_exchange_n, exchange_n, __VA_ARGS__)
#define __atomic_compare_exchange_n(...)                                                                     \
    HIPSHIM_ATOMIC(__atomic_compare_exchange_n, compare_exchange_n, __VA_ARGS__)
#define __atomic_fetch_add(...) HIPSHIM_ATOMIC(__atomic_fetch_add, fetch_add, __VA_ARGS__)
#define __atomic_fetch_sub(...) HIPSHIM_ATOMIC(__atomic_fetch_sub, fetch_sub, __VA_ARGS__)
#define __atomic_fetch_and(...) HIPSHIM_ATOMIC(__atomic_fetch_and, fetch_and, __VA_ARGS__)
#define __atomic_fetch_or(...) HIPSHIM_ATOMIC(__atomic_fetch_or, fetch_or, __VA_ARGS__)
#define __atomic_fetch_xor(...) HIPSHIM_ATOMIC(__atomic_fetch_xor, fetch_xor, __VA_ARGS__)
#define __atomic_fetch_nand(...) HIPSHIM_ATOMIC(__atomic_fetch_nand, fetch_nand, __VA_ARGS__)
#define __atomic_fetch_min(...) HIPSHIM_ATOMIC(__atomic_fetch_min, fetch_min, __VA_ARGS__)
#define __atomic_fetch_max(...) HIPSHIM_ATOMIC(__atomic_fetch_max, fetch_max, __VA_ARGS__)
#define __atomic_add_fetch(...) HIPSHIM_ATOMIC(__atomic_add_fetch, add_fetch, __VA_ARGS__)
#define __atomic_sub_fetch(...) HIPSHIM_ATOMIC(__atomic_sub_fetch, sub_fetch, __VA_ARGS__)
#define __atomic_and_fetch(...) HIPSHIM_ATOMIC(__atomic_and_fetch, and_fetch, __VA_ARGS__)
#define __atomic_or_fetch(...) HIPSHIM_ATOMIC(__atomic_or_fetch, or_fetch, __VA_ARGS__)
#define __atomic_xor_fetch(...) HIPSHIM_ATOMIC(__atomic_xor_fetch, xor_fetch, __VA_ARGS__)
#define __atomic_nand_fetch(...) HIPSHIM_ATOMIC(__atomic_nand_fetch, nand_fetch, __VA_ARGS__)
#define __atomic_min_fetch(...) HIPSHIM_ATOMIC(__atomic_min_fetch, min_fetch, __VA_ARGS__)
#define __atomic_max_fetch(...) HIPSHIM_ATOMIC(__atomic_max_fetch, max_fetch, __VA_ARGS__)

#define __hip_atomic_load(...) HIPSHIM_ATOMIC(__hip_atomic_load, load_n, __VA_ARGS__)
#define __hip_atomic_store(...) HIPSHIM_ATOMIC(__hip_atomic_store, store_n, __VA_ARGS__)
#define __hip_atomic_exchange(...) HIPSHIM_ATOMIC(__hip_atomic_exchange, exchange_n, __VA_ARGS__)
#define __hip_atomic_compare_exchange_weak(...)                                                              \
    HIPSHIM_ATOMIC(__hip_atomic_compare_exchange_weak, compare_exchange_n, __VA_ARGS__)
#define __hip_atomic_compare_exchange_strong(...)                                                            \
    HIPSHIM_ATOMIC(__hip_atomic_compare_exchange_strong, compare_exchange_n, __VA_ARGS__)
#define __hip_atomic_fetch_add(...) HIPSHIM_ATOMIC(__hip_atomic_fetch_add, fetch_add, __VA_ARGS__)
#define __hip_atomic_fetch_and(...) HIPSHIM_ATOMIC(__hip_atomic_fetch_and, fetch_and, __VA_ARGS__)
#define __hip_atomic_fetch_or(...) HIPSHIM_ATOMIC(__hip_atomic_fetch_or, fetch_or, __VA_ARGS__)
#define __hip_atomic_fetch_xor(...) HIPSHIM_ATOMIC(__hip_atomic_fetch_xor, fetch_xor, __VA_ARGS__)
#define __hip_atomic_fetch_min(...) HIPSHIM_ATOMIC(__hip_atomic_fetch_min, fetch_min, __VA_ARGS__)
#define __hip_atomic_fetch_max(...) HIPSHIM_ATOMIC(__hip_atomic_fetch_max, fetch_max, __VA_ARGS__)
#if __has_builtin(__hip_atomic_fetch_sub)
#define __hip_atomic_fetch_sub(...) HIPSHIM_ATOMIC(__hip_atomic_fetch_sub, fetch_sub, __VA_ARGS__)
#endif

#endif
