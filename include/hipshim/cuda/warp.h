/* CUDA's warp functions, for masks of 32 bits. A wavefront of 64 lanes holds two warps. A call with a mask of
 * 64 bits still reaches HIP's function, and a source's own overload wins against these.
 * This file is read before the source, so it includes nothing that the source's macros could change.
 *
 * HIPSHIM_WARP_MAY_BE_PORTED  With 64 lanes, a shuffle traps if its distance or width does not fit a warp.
 * HIPSHIM_WARP_CHECKS         Pairs of a call's site and its checks. By default, each checks the lowest lane.
 * HIPSHIM_WARP_MARKERS        Leaves calls in the IR for shim/inspect/device to find. No code can be made.
 * HIPSHIM_ADD___activemask    Defines that function, for a HIP that lacks it. */
#ifndef HIPSHIM_CUDA_WARP_H
#define HIPSHIM_CUDA_WARP_H
#pragma GCC system_header
#ifdef __HIP__

#define HIPSHIM_INLINE __attribute__((device, always_inline)) inline

#ifdef HIPSHIM_WARP_MARKERS
#define HIPSHIM_MARKER                                                                                       \
    extern "C" __attribute__((device, nomerge, error("The mask must be a 64-bit integer.")))
HIPSHIM_MARKER void hipshim_marks_meeting(int site, unsigned mask);
HIPSHIM_MARKER void hipshim_marks_warp(unsigned distance, int width);
#undef HIPSHIM_MARKER
#endif

/* The rule warp-link finds this name in an object, since a link of relocatable code optimizes it again. */
#if defined(__CLANG_RDC__) && !defined(HIPSHIM_WARP_MARKERS)
extern "C" __attribute__((host, device, used, visibility("hidden"))) inline void hipshim_has_warps_of_32()
{
}
#endif

struct __half;

namespace hipshim_warp
{

/* The code for 64 lanes is right for 32 too, so it serves where the size is not known. */
#if !defined(__HIP_DEVICE_COMPILE__) || defined(__SPIRV__)
constexpr bool has_two_warps = true;
#elif __clang_major__ < 22
constexpr bool has_two_warps = __AMDGCN_WAVEFRONT_SIZE == 64;
#else
constexpr bool has_two_warps = !__has_builtin(__builtin_amdgcn_ballot_w32);
#endif

HIPSHIM_INLINE unsigned lane_in_wavefront()
{
    unsigned up_to_32 = __builtin_amdgcn_mbcnt_lo(~0u, 0);
    return has_two_warps ? __builtin_amdgcn_mbcnt_hi(~0u, up_to_32) : up_to_32;
}

/* 0 or 32. */
HIPSHIM_INLINE unsigned first_lane_of_warp()
{
    return has_two_warps ? __builtin_amdgcn_mbcnt_lo(~0u, 0) & 32 : 0;
}

/* The active lanes of the caller's warp for which VOTE holds. */
HIPSHIM_INLINE unsigned ballot(bool vote)
{
#if __clang_major__ >= 22 && defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_ballot_w32)
    if (!has_two_warps)
        return __builtin_amdgcn_ballot_w32(vote);
#endif
#if __clang_major__ >= 18
    return __builtin_amdgcn_ballot_w64(vote) >> first_lane_of_warp();
#else
    const int not_equal = 33;
    return __builtin_amdgcn_uicmp(vote, 0, not_equal) >> first_lane_of_warp();
#endif
}

/* The VALUE of a lane of the wavefront. An inactive lane gives zeros. */
template <class T> HIPSHIM_INLINE T read_lane(T value, unsigned lane)
{
    int words[(sizeof(T) + sizeof(int) - 1) / sizeof(int)] = {};
    __builtin_memcpy(words, __builtin_addressof(value), sizeof(T));
#pragma unroll
    for (unsigned i = 0; i < sizeof words / sizeof(int); i++)
        words[i] = __builtin_amdgcn_ds_bpermute(lane * 4, words[i]);
    __builtin_memcpy(static_cast<void *>(__builtin_addressof(value)), words, sizeof(T));
    return value;
}

/* To the optimizer, this returns. A trap in the caller would be another way out of a branch, whose arms would
 * then no longer have a block at which their lanes are sure to join. */
__attribute__((device, noinline)) inline void trap_in_arm()
{
    const bool is_active = ballot(true) >> (lane_in_wavefront() & 31) & 1;
    if (is_active)
        __builtin_trap();
}

/* All lanes of the mask are required in blocks of these shapes, or else the lowest. */
enum check {
    in_rows_of_whole_warps = 1,
    in_one_row = 2,
    in_other_shapes = 4,
    of_lowest_lane = 8
};

/* The last warp of a short block lacks its highest lanes. */
HIPSHIM_INLINE void trap_if_required(unsigned lane, unsigned checks)
{
    const unsigned width = __builtin_amdgcn_workgroup_size_x(), height = __builtin_amdgcn_workgroup_size_y();
    const unsigned rows = height * __builtin_amdgcn_workgroup_size_z();
    const unsigned row = __builtin_amdgcn_workitem_id_y() + height * __builtin_amdgcn_workitem_id_z();
    const unsigned thread = __builtin_amdgcn_workitem_id_x() + width * row;
    const check shape = width % 32 == 0 ? in_rows_of_whole_warps : rows == 1 ? in_one_row : in_other_shapes;
    if (((checks & shape) != 0) & ((thread & ~31u) + lane < width * rows))
        trap_in_arm();
}

struct call_site {
    int number;
    __attribute__((host, device)) constexpr call_site(int line, int column)
        : number(line << 8 | (column & 255))
    {
    }
};

HIPSHIM_INLINE unsigned checks_for(int)
{
    return 0;
}

/* The site 0 stands for all. */
template <class... Pairs> HIPSHIM_INLINE unsigned checks_for(int site, int first, int checks, Pairs... others)
{
    return (site == first || !first ? checks : 0) | checks_for(site, others...);
}

#ifndef HIPSHIM_WARP_CHECKS
#define HIPSHIM_WARP_CHECKS 0, of_lowest_lane
#endif

/* In CUDA, a call waits for the lanes of its mask, even if they make another call in another arm of a branch.
 * Here the arms run in turn, so it traps. Lanes that have exited look the same as those in another arm, and
 * only the IR can show which they are. */
HIPSHIM_INLINE void meet(unsigned mask, call_site site)
{
#ifdef HIPSHIM_WARP_MARKERS
    hipshim_marks_meeting(site.number, mask);
#else
    const unsigned checks = checks_for(site.number, HIPSHIM_WARP_CHECKS);
    const unsigned absent = checks ? mask & ~ballot(true) : 0;
    if (checks & of_lowest_lane && absent & mask & -mask)
        trap_in_arm();
    if (checks & ~of_lowest_lane && absent)
        trap_if_required(__builtin_ctz(absent), checks);
#endif
}

HIPSHIM_INLINE void mark_warp(unsigned distance = 0, int width = 32)
{
#ifdef HIPSHIM_WARP_MARKERS
    hipshim_marks_warp(distance, width);
#endif
}

HIPSHIM_INLINE unsigned vote_of(unsigned mask, bool vote, call_site site)
{
    mark_warp();
    meet(mask, site);
#ifndef HIPSHIM_WARP_MARKERS
    /* A caller is always in its mask. With n = 32, `(1 << n) - 1` is full on NVIDIA's GPUs, and empty here.
     */
    if (!__builtin_constant_p(mask) && !(ballot(true) & mask))
        trap_in_arm();
#endif
    return ballot(vote) & mask;
}

enum shuffle_mode {
    by_index,
    up,
    down,
    butterfly
};

/* As in PTX, only five bits of OPERAND and WIDTH count, and a lane whose source is out of range reads itself.
 */
template <shuffle_mode Mode> HIPSHIM_INLINE unsigned source_lane(unsigned operand, int width)
{
    const unsigned own = lane_in_wavefront(), within = (width - 1) & 31, step = operand & 31;
    const unsigned first = within == 31 ? first_lane_of_warp() : own & ~within, last = own | within;
    if (Mode == by_index)
        return first | (step & within);
    if (Mode == up)
        return static_cast<int>(own - step) < static_cast<int>(first) ? own : own - step;
    if (Mode == down)
        return own + (static_cast<int>(own & within) <= static_cast<int>(within - step) ? step : 0);
    return within == 31 || (own ^ step) <= last ? own ^ step : own;
}

template <shuffle_mode Mode, class T>
HIPSHIM_INLINE T shuffle(unsigned mask, T value, unsigned operand, int width, call_site site)
{
    /* CUDA code counts on an index to wrap around, as in `lane - 1`. */
    mark_warp(Mode == by_index && static_cast<int>(operand) < 0 ? 0 : operand, width);
#if defined(HIPSHIM_WARP_MAY_BE_PORTED) && !defined(HIPSHIM_WARP_MARKERS)
    if (has_two_warps && (width > 32 || (Mode != by_index && operand >= 32)))
        __builtin_trap();
#endif
    meet(mask, site);
    return read_lane(value, source_lane<Mode>(operand, width));
}

/* CUDA's overloads. A value that picks one of them is converted, and any other moves as its bytes. */
__attribute__((host, device)) int overload_for(int);
__attribute__((host, device)) unsigned overload_for(unsigned);
__attribute__((host, device)) long overload_for(long);
__attribute__((host, device)) unsigned long overload_for(unsigned long);
__attribute__((host, device)) long long overload_for(long long);
__attribute__((host, device)) unsigned long long overload_for(unsigned long long);
__attribute__((host, device)) float overload_for(float);
__attribute__((host, device)) double overload_for(double);
__attribute__((host, device)) __half overload_for(const __half &);

template <class T> __attribute__((host, device)) T &any_value();
template <class T> __attribute__((device)) decltype(overload_for(any_value<T>())) moved_type(int);
template <class T> __attribute__((device)) T moved_type(long);
template <class T> using moved = decltype(moved_type<T>(0));

/* Each round takes the lanes that have the bits of the lowest lane that is left. */
template <class T> HIPSHIM_INLINE unsigned lanes_with_same(T value)
{
    static_assert(sizeof(T) <= sizeof(unsigned long long), "a match takes a value of 32 or 64 bits");
    unsigned long long bits = 0;
    __builtin_memcpy(&bits, __builtin_addressof(value), sizeof(T));
    unsigned result = 0;
    for (unsigned left = ballot(true); left;) {
        const unsigned leader = first_lane_of_warp() | __builtin_ctz(left);
        const bool is_same =
            bits == (sizeof(T) > 4 ? read_lane(bits, leader) : read_lane<unsigned>(bits, leader));
        const unsigned same = ballot(is_same);
        result = is_same ? same : result;
        left &= ~same;
    }
    return result;
}

template <class T> HIPSHIM_INLINE unsigned match_all(unsigned mask, T value, int *are_same, call_site site)
{
    const unsigned present = vote_of(mask, true, site);
    *are_same = (lanes_with_same(value) & mask) == present;
    return *are_same ? present : 0;
}

template <class T, class Operation>
HIPSHIM_INLINE T reduce(unsigned mask, T value, Operation operation, call_site site)
{
    const unsigned own = lane_in_wavefront(), others = vote_of(mask, true, site) & ~(1u << (own & 31));
#ifdef HIPSHIM_WARP_MARKERS
    /* This shows that all lanes of the mask get one result. */
    return read_lane(value, first_lane_of_warp() | __builtin_ctz(mask));
#endif
    if (ballot(mask == ~0u) == ~0u) {
#pragma unroll
        for (unsigned distance = 16; distance; distance /= 2)
            value = operation(value, read_lane(value, own ^ distance));
        return value;
    }
    T result = value;
    for (unsigned left = ballot(true); left; left &= left - 1) {
        const T other = read_lane(value, first_lane_of_warp() | __builtin_ctz(left));
        result = others & left & -left ? operation(result, other) : result;
    }
    return result;
}

/* The lanes of a wavefront run in step, so this only has to order memory. */
HIPSHIM_INLINE void synchronize(unsigned mask, call_site site)
{
    meet(mask, site);
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

} // namespace hipshim_warp

/* The fixed type of the mask makes these win against HIP's templates, and the empty parameter pack makes them
 * lose against the source's. The brackets around a name keep off a macro from the command line. */
// clang-format off
#define HIPSHIM_SITE hipshim_warp::call_site site = hipshim_warp::call_site(__builtin_LINE(), __builtin_COLUMN())

#define HIPSHIM_SHUFFLE(Mask, name, mode, Operand)                                                           \
    template <class T, class... None>                                                                        \
    HIPSHIM_INLINE hipshim_warp::moved<T> (name)(Mask mask, T value, Operand operand,                        \
                                                 int width = 32, HIPSHIM_SITE, None...)                      \
    {                                                                                                        \
        return hipshim_warp::shuffle<hipshim_warp::mode, hipshim_warp::moved<T>>(mask, value, operand,       \
                                                                                 width, site);               \
    }

#define HIPSHIM_VOTE(Mask, name, Result, ...)                                                                \
    template <class... None> HIPSHIM_INLINE Result (name)(Mask mask, int vote, HIPSHIM_SITE, None...)        \
    {                                                                                                        \
        using namespace hipshim_warp;                                                                        \
        return __VA_ARGS__;                                                                                  \
    }

#define HIPSHIM_REDUCE(Mask, name, T, ...)                                                                   \
    template <class... None> HIPSHIM_INLINE T (name)(Mask mask, T value, HIPSHIM_SITE, None...)              \
    {                                                                                                        \
        return hipshim_warp::reduce(mask, value, [](T a, T b) -> T { return __VA_ARGS__; }, site);           \
    }

#define HIPSHIM_WARP_FUNCTIONS(Mask)                                                                         \
    HIPSHIM_SHUFFLE(Mask, __shfl_sync, by_index, int)                                                        \
    HIPSHIM_SHUFFLE(Mask, __shfl_up_sync, up, unsigned)                                                      \
    HIPSHIM_SHUFFLE(Mask, __shfl_down_sync, down, unsigned)                                                  \
    HIPSHIM_SHUFFLE(Mask, __shfl_xor_sync, butterfly, int)                                                   \
    HIPSHIM_VOTE(Mask, __ballot_sync, unsigned, vote_of(mask, vote, site))                                   \
    HIPSHIM_VOTE(Mask, __any_sync, int, vote_of(mask, vote, site) != 0)                                      \
    HIPSHIM_VOTE(Mask, __all_sync, int, vote_of(mask, !vote, site) == 0)                                     \
    HIPSHIM_VOTE(Mask, __uni_sync, int, !vote_of(mask, vote, site) | !(hipshim_warp::ballot(!vote) & mask))  \
    HIPSHIM_REDUCE(Mask, __reduce_add_sync, unsigned, a + b)                                                 \
    HIPSHIM_REDUCE(Mask, __reduce_add_sync, int, static_cast<unsigned>(a) + b)                               \
    HIPSHIM_REDUCE(Mask, __reduce_min_sync, unsigned, b < a ? b : a)                                         \
    HIPSHIM_REDUCE(Mask, __reduce_min_sync, int, b < a ? b : a)                                              \
    HIPSHIM_REDUCE(Mask, __reduce_max_sync, unsigned, a < b ? b : a)                                         \
    HIPSHIM_REDUCE(Mask, __reduce_max_sync, int, a < b ? b : a)                                              \
    HIPSHIM_REDUCE(Mask, __reduce_and_sync, unsigned, a & b)                                                 \
    HIPSHIM_REDUCE(Mask, __reduce_or_sync, unsigned, a | b)                                                  \
    HIPSHIM_REDUCE(Mask, __reduce_xor_sync, unsigned, a ^ b)                                                 \
    template <class T, class... None>                                                                        \
    HIPSHIM_INLINE unsigned (__match_any_sync)(Mask mask, T value, HIPSHIM_SITE, None...)                    \
    {                                                                                                        \
        const unsigned present = hipshim_warp::vote_of(mask, true, site);                                    \
        return hipshim_warp::lanes_with_same<hipshim_warp::moved<T>>(value) & present;                       \
    }                                                                                                        \
    template <class T, class... None>                                                                        \
    HIPSHIM_INLINE unsigned (__match_all_sync)(Mask mask, T value, int *are_same, HIPSHIM_SITE, None...)     \
    {                                                                                                        \
        return hipshim_warp::match_all<hipshim_warp::moved<T>>(mask, value, are_same, site);                 \
    }                                                                                                        \
    template <class... None> HIPSHIM_INLINE void (__syncwarp)(Mask mask, HIPSHIM_SITE, None...)              \
    {                                                                                                        \
        hipshim_warp::mark_warp();                                                                           \
        hipshim_warp::synchronize(mask, site);                                                               \
    }

HIPSHIM_WARP_FUNCTIONS(unsigned)
HIPSHIM_WARP_FUNCTIONS(int)

/* enable_if makes it win against HIP's, which would let two calls in the arms of a branch pass. */
HIPSHIM_INLINE void (__syncwarp)(HIPSHIM_SITE) __attribute__((enable_if(true, "")))
{
    hipshim_warp::synchronize(~0u, site);
}
// clang-format on

#ifdef HIPSHIM_ADD___activemask
HIPSHIM_INLINE unsigned __activemask()
{
    hipshim_warp::mark_warp();
    return hipshim_warp::ballot(true);
}
#endif

#undef HIPSHIM_WARP_FUNCTIONS
#undef HIPSHIM_REDUCE
#undef HIPSHIM_VOTE
#undef HIPSHIM_SHUFFLE
#undef HIPSHIM_SITE
#undef HIPSHIM_INLINE

#endif
#endif
