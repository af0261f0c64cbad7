/* CUDA's atomic functions, for exactly its types. HIP has more, such as atomicMax for floats, which CUDA's
 * sources define themselves. */
#pragma GCC system_header

/* Without this, clang picks instructions that do nothing on managed memory, or on the host's or a peer's. */
#if __has_extension(clang_atomic_attributes)
#define HIPSHIM_ON_ANY_MEMORY [[clang::atomic(fine_grained_memory, remote_memory)]]
#else
#define HIPSHIM_ON_ANY_MEMORY
#endif

// clang-format off
#define HIPSHIM_ATOMIC(name, Value, builtin, operand, scope)                                                 \
    HIPSHIM_DEVICE_FUNCTION Value name(Value *address, Value value)                                          \
    {                                                                                                        \
        HIPSHIM_ON_ANY_MEMORY { return __hip_atomic_##builtin(address, operand, __ATOMIC_RELAXED, scope); }  \
    }

#define HIPSHIM_COMPARE_AND_SWAP(name, Value, scope)                                                         \
    HIPSHIM_DEVICE_FUNCTION Value name(Value *address, Value expected, Value value)                          \
    {                                                                                                        \
        __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED,  \
                                             scope);                                                         \
        return expected;                                                                                     \
    }

#define HIPSHIM_INTEGER_ATOMICS(suffix, Value, scope)                                                        \
    HIPSHIM_ATOMIC(atomicMin##suffix, Value, fetch_min, value, scope)                                        \
    HIPSHIM_ATOMIC(atomicMax##suffix, Value, fetch_max, value, scope)                                        \
    HIPSHIM_ATOMIC(atomicAnd##suffix, Value, fetch_and, value, scope)                                        \
    HIPSHIM_ATOMIC(atomicOr##suffix, Value, fetch_or, value, scope)                                          \
    HIPSHIM_ATOMIC(atomicXor##suffix, Value, fetch_xor, value, scope)

#define HIPSHIM_WORD_ATOMICS(suffix, Value, scope)                                                           \
    HIPSHIM_INTEGER_ATOMICS(suffix, Value, scope)                                                            \
    HIPSHIM_ATOMIC(atomicAdd##suffix, Value, fetch_add, value, scope)                                        \
    HIPSHIM_ATOMIC(atomicExch##suffix, Value, exchange, value, scope)                                        \
    HIPSHIM_COMPARE_AND_SWAP(atomicCAS##suffix, Value, scope)

#define HIPSHIM_COUNTER(name, builtin, scope_name)                                                           \
    HIPSHIM_DEVICE_FUNCTION unsigned name(unsigned *address, unsigned limit)                                 \
    {                                                                                                        \
        return __builtin_amdgcn_atomic_##builtin(address, limit, __ATOMIC_RELAXED, scope_name);              \
    }

#define HIPSHIM_ATOMICS(suffix, scope, scope_name)                                                           \
    HIPSHIM_WORD_ATOMICS(suffix, int, scope)                                                                 \
    HIPSHIM_WORD_ATOMICS(suffix, unsigned, scope)                                                            \
    HIPSHIM_WORD_ATOMICS(suffix, unsigned long long, scope)                                                  \
    HIPSHIM_INTEGER_ATOMICS(suffix, long long, scope)                                                        \
    HIPSHIM_ATOMIC(atomicSub##suffix, int, fetch_add, static_cast<int>(0u - value), scope)                   \
    HIPSHIM_ATOMIC(atomicSub##suffix, unsigned, fetch_add, 0u - value, scope)                                \
    HIPSHIM_ATOMIC(atomicAdd##suffix, float, fetch_add, value, scope)                                        \
    HIPSHIM_ATOMIC(atomicAdd##suffix, double, fetch_add, value, scope)                                       \
    HIPSHIM_ATOMIC(atomicExch##suffix, float, exchange, value, scope)                                        \
    HIPSHIM_COMPARE_AND_SWAP(atomicCAS##suffix, unsigned short, scope)                                       \
    HIPSHIM_COUNTER(atomicInc##suffix, inc32, scope_name)                                                    \
    HIPSHIM_COUNTER(atomicDec##suffix, dec32, scope_name)

HIPSHIM_ATOMICS(, __HIP_MEMORY_SCOPE_AGENT, "agent")
HIPSHIM_ATOMICS(_block, __HIP_MEMORY_SCOPE_WORKGROUP, "workgroup")
HIPSHIM_ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM, "")
// clang-format on

#undef HIPSHIM_ATOMICS
#undef HIPSHIM_COUNTER
#undef HIPSHIM_WORD_ATOMICS
#undef HIPSHIM_INTEGER_ATOMICS
#undef HIPSHIM_COMPARE_AND_SWAP
#undef HIPSHIM_ATOMIC
#undef HIPSHIM_ON_ANY_MEMORY
