/* 16-byte atomic operations built on a table of spin locks. It is plain C++11, so host threads can test it.
 *
 * The lanes of a wave run in lockstep: one that holds a lock cannot go on while another spins on it. So they
 * take turns, and a lane only ever waits for other waves. A Wave has these static functions:
 *     active_lanes()   a mask of the active lanes, which is the same in all of them
 *     lane()           this lane's number
 *     rejoin()         waits until all the active lanes have reached it
 *     pause()          lets other waves run
 */
#ifndef HIPSHIM_LOCKED_ATOMICS_H
#define HIPSHIM_LOCKED_ATOMICS_H

/* Host functions are parsed in a device pass too, and may use these. */
#ifdef __HIP__
#define HIPSHIM_ANYWHERE __attribute__((host, device))
#else
#define HIPSHIM_ANYWHERE
#endif

namespace hipshim
{

HIPSHIM_ANYWHERE inline unsigned *lock_for(const volatile void *object)
{
    enum {
        lock_count = 1021
    }; /* a prime, so that strided objects spread over all of them */
    static unsigned locks[lock_count];
    return &locks[static_cast<unsigned>(reinterpret_cast<__UINTPTR_TYPE__>(object) / 16) % lock_count];
}

template <class Wave, class Action>
HIPSHIM_ANYWHERE void with_lock(const volatile void *object, Action action)
{
    unsigned *lock = lock_for(object);
    /* Every lane runs all the iterations of this loop. If a lane left after its turn, the compiler could move
     * the unlock to after the loop, which that lane reaches only together with the last lane. That would
     * deadlock. */
    for (unsigned long long waiting = Wave::active_lanes(); waiting; waiting &= waiting - 1) {
        if (Wave::lane() == static_cast<unsigned>(__builtin_ctzll(waiting))) {
            while (__atomic_exchange_n(lock, 1U, __ATOMIC_SEQ_CST))
                Wave::pause();
            action();
            __atomic_store_n(lock, 0U, __ATOMIC_SEQ_CST);
        }
        Wave::rejoin();
    }
}

/* Atomic arithmetic wraps around, also for a signed type. */
template <class T> struct wrapping {
    typedef T type;
};
template <> struct wrapping<__int128_t> {
    typedef __uint128_t type;
};

/* Each function takes the arguments of the __atomic_ builtin of the same name. The trailing arguments are
 * ignored, because every operation is sequentially consistent and compare-exchange never fails spuriously. */
template <class T, class Wave> class locked_atomics
{
    static_assert(sizeof(T) == 16, "only 16-byte objects");
    typedef __uint128_t bits;
    typedef typename wrapping<T>::type number;

    struct __attribute__((packed, may_alias, aligned(alignof(T)))) stored {
        bits value;
    };

    /* The access is volatile. Otherwise it could go through the scalar cache, which taking a lock does not
     * invalidate. */
    static HIPSHIM_ANYWHERE bits read_shared(const volatile T *object)
    {
        return reinterpret_cast<const volatile stored *>(object)->value;
    }

    static HIPSHIM_ANYWHERE bits read(const volatile T *from)
    {
        bits value;
        __builtin_memcpy(&value, const_cast<const T *>(from), sizeof value);
        return value;
    }

    static HIPSHIM_ANYWHERE void write(volatile T *to, bits value)
    {
        __builtin_memcpy(static_cast<void *>(const_cast<T *>(to)), &value, sizeof value);
    }

    /* Returns the old value. */
    template <class Change> static HIPSHIM_ANYWHERE T update(volatile T *object, Change change)
    {
        T old = T();
        with_lock<Wave>(object, [&] {
            write(&old, read_shared(object));
            T changed = change(old);
            write(object, read(&changed));
        });
        return old;
    }

  public:
    template <class... Rest>
    static HIPSHIM_ANYWHERE void load(const volatile T *object, volatile T *result, Rest...)
    {
        bits found = 0;
        with_lock<Wave>(object, [&] { found = read_shared(object); });
        write(result, found);
    }

    template <class... Rest>
    static HIPSHIM_ANYWHERE void store(volatile T *object, const volatile T *value, Rest...)
    {
        bits wanted = read(value);
        with_lock<Wave>(object, [&] { write(object, wanted); });
    }

    template <class... Rest>
    static HIPSHIM_ANYWHERE void exchange(volatile T *object, const volatile T *value, volatile T *result,
                                          Rest...)
    {
        bits wanted = read(value), found = 0;
        with_lock<Wave>(object, [&] {
            found = read_shared(object);
            write(object, wanted);
        });
        write(result, found);
    }

    template <class... Rest>
    static HIPSHIM_ANYWHERE bool compare_exchange(volatile T *object, volatile T *expected,
                                                  const volatile T *value, Rest...)
    {
        bits assumed = read(expected), wanted = read(value), found = 0;
        with_lock<Wave>(object, [&] {
            found = read_shared(object);
            if (found == assumed)
                write(object, wanted);
        });
        if (found != assumed)
            write(expected, found);
        return found == assumed;
    }

    template <class... Rest> static HIPSHIM_ANYWHERE T load_n(const volatile T *object, Rest...)
    {
        T result;
        load(object, &result);
        return result;
    }

    template <class... Rest> static HIPSHIM_ANYWHERE void store_n(volatile T *object, T value, Rest...)
    {
        store(object, &value);
    }

    template <class... Rest> static HIPSHIM_ANYWHERE T exchange_n(volatile T *object, T value, Rest...)
    {
        exchange(object, &value, &value);
        return value;
    }

    template <class... Rest>
    static HIPSHIM_ANYWHERE bool compare_exchange_n(volatile T *object, volatile T *expected, T value,
                                                    Rest...)
    {
        return compare_exchange(object, expected, &value);
    }

#define HIPSHIM_ARITHMETIC(name, result)                                                                     \
    template <class... Rest> static HIPSHIM_ANYWHERE T fetch_##name(volatile T *object, T value, Rest...)    \
    {                                                                                                        \
        return update(object, [=](T old) { return static_cast<T>(result); });                                \
    }                                                                                                        \
    template <class... Rest> static HIPSHIM_ANYWHERE T name##_fetch(volatile T *object, T value, Rest...)    \
    {                                                                                                        \
        T old = fetch_##name(object, value);                                                                 \
        return static_cast<T>(result);                                                                       \
    }

    HIPSHIM_ARITHMETIC(add, number(old) + number(value))
    HIPSHIM_ARITHMETIC(sub, number(old) - number(value))
    HIPSHIM_ARITHMETIC(and, (old & value))
    HIPSHIM_ARITHMETIC(or, (old | value))
    HIPSHIM_ARITHMETIC(xor, (old ^ value))
    HIPSHIM_ARITHMETIC(nand, ~(old &value))
    HIPSHIM_ARITHMETIC(min, value < old ? value : old)
    HIPSHIM_ARITHMETIC(max, old < value ? value : old)
#undef HIPSHIM_ARITHMETIC
};

} // namespace hipshim

#endif
