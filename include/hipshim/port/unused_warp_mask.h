/* Warp functions with a 32-bit mask, which may be named in code that nothing calls. None is ever defined:
 * such a mask cannot describe a wavefront of 64 lanes, so a call that a kernel can reach stays an error.
 * A macro asks for each function, so that it does not clash with one that the source defines. */
#pragma GCC system_header

#ifdef HIPSHIM_NO_CODE_GENERATION
/* The front end reports a call of a host function, once it sees that the device needs the caller. */
void warp_mask_must_be_a_64_bit_integer();
#define HIPSHIM_REFUSE(message, ...)                                                                         \
    __attribute__((host, device)) inline __VA_ARGS__                                                         \
    {                                                                                                        \
        warp_mask_must_be_a_64_bit_integer();                                                                \
        __builtin_unreachable();                                                                             \
    }
#else
/* The back end reports a call that is left after it has removed the unused functions. */
#define HIPSHIM_REFUSE(message, ...) __attribute__((device, error(message))) __VA_ARGS__;
#endif

/* Each form has the parameters of HIP's template, so that it is the more specialized of the two. */
#define HIPSHIM_SHUFFLE(message, name, mask, lane)                                                           \
    template <class T> HIPSHIM_REFUSE(message, T name(mask, T, lane, int = 0))
#define HIPSHIM_OF_VALUE(message, name, mask, result)                                                        \
    template <class T> HIPSHIM_REFUSE(message, result name(mask, T))
#define HIPSHIM_VOTE(message, name, mask, result) HIPSHIM_REFUSE(message, result name(mask, int))
#define HIPSHIM_BARRIER(message, name, mask, result) HIPSHIM_REFUSE(message, result name(mask))

#define HIPSHIM_NARROW_MASKS(form, name, type)                                                               \
    form("The mask must be a 64-bit integer.", name, unsigned, type)                                         \
        form("The mask must be a 64-bit integer.", name, int, type)

/* Where HIP declares no such function, a call with a right mask has to keep its own error. */
#ifdef HIPSHIM_NO_SYNC_BUILTINS
#define HIPSHIM_MASKS(form, name, type)                                                                      \
    HIPSHIM_NARROW_MASKS(form, name, type)                                                                   \
    form("use of undeclared identifier '" #name "'", name, unsigned long, type)                              \
        form("use of undeclared identifier '" #name "'", name, unsigned long long, type)
#else
#define HIPSHIM_MASKS HIPSHIM_NARROW_MASKS
#endif

#ifdef HIPSHIM_REFUSE___shfl_sync
HIPSHIM_MASKS(HIPSHIM_SHUFFLE, __shfl_sync, int)
#endif
#ifdef HIPSHIM_REFUSE___shfl_up_sync
HIPSHIM_MASKS(HIPSHIM_SHUFFLE, __shfl_up_sync, unsigned)
#endif
#ifdef HIPSHIM_REFUSE___shfl_down_sync
HIPSHIM_MASKS(HIPSHIM_SHUFFLE, __shfl_down_sync, unsigned)
#endif
#ifdef HIPSHIM_REFUSE___shfl_xor_sync
HIPSHIM_MASKS(HIPSHIM_SHUFFLE, __shfl_xor_sync, int)
#endif
#ifdef HIPSHIM_REFUSE___ballot_sync
HIPSHIM_MASKS(HIPSHIM_VOTE, __ballot_sync, unsigned long long)
#endif
#ifdef HIPSHIM_REFUSE___all_sync
HIPSHIM_MASKS(HIPSHIM_VOTE, __all_sync, int)
#endif
#ifdef HIPSHIM_REFUSE___any_sync
HIPSHIM_MASKS(HIPSHIM_VOTE, __any_sync, int)
#endif
#ifdef HIPSHIM_REFUSE___match_any_sync
HIPSHIM_MASKS(HIPSHIM_OF_VALUE, __match_any_sync, unsigned long long)
#endif
#ifdef HIPSHIM_REFUSE___reduce_add_sync
HIPSHIM_MASKS(HIPSHIM_OF_VALUE, __reduce_add_sync, T)
#endif
#ifdef HIPSHIM_REFUSE___reduce_min_sync
HIPSHIM_MASKS(HIPSHIM_OF_VALUE, __reduce_min_sync, T)
#endif
#ifdef HIPSHIM_REFUSE___reduce_max_sync
HIPSHIM_MASKS(HIPSHIM_OF_VALUE, __reduce_max_sync, T)
#endif
#ifdef HIPSHIM_REFUSE___syncwarp
HIPSHIM_MASKS(HIPSHIM_BARRIER, __syncwarp, void)
#endif
