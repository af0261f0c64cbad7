/* Stands before libstdc++'s file of this name, to give its assertion handlers overloads that device code can
 * call. A forced include would come too late: clang reads parts of the library before any of those.
 *
 * They are templates so that a project's own overload wins and does not clash. */
#include_next <bits/c++config.h>

#if defined(__HIP_DEVICE_COMPILE__) && !defined(HIPSHIM_LIBSTDCXX_ASSERTIONS)
#define HIPSHIM_LIBSTDCXX_ASSERTIONS

namespace std
{
template <class... Details> __attribute__((device, noreturn)) inline void __glibcxx_assert_fail(Details...)
{
    __builtin_trap();
}

/* Its name up to GCC 11. */
template <class... Details> __attribute__((device, noreturn)) inline void __replacement_assert(Details...)
{
    __builtin_trap();
}
} // namespace std

#endif
