/* What a source makes of a ballot. CUDA's functions return int and HIP's unsigned, so `__ffs(votes) - 1 < 0`
 * would never hold. enable_if makes these win against HIP's. */
#pragma GCC system_header
#ifdef __HIP__

#define HIPSHIM_COUNT(name, Bits, builtin)                                                                   \
    __attribute__((device, always_inline)) inline int(name)(Bits bits) __attribute__((enable_if(true, "")))  \
    {                                                                                                        \
        return builtin(bits);                                                                                \
    }

HIPSHIM_COUNT(__popc, unsigned, __builtin_popcount)
HIPSHIM_COUNT(__popcll, unsigned long long, __builtin_popcountll)
HIPSHIM_COUNT(__ffs, int, __builtin_ffs)
HIPSHIM_COUNT(__ffs, unsigned, __builtin_ffs)
HIPSHIM_COUNT(__ffsll, long long, __builtin_ffsll)
HIPSHIM_COUNT(__ffsll, unsigned long long, __builtin_ffsll)

#undef HIPSHIM_COUNT
#endif
