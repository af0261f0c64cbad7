/* This file is found before libstdc++'s file of the same name, and adds overloads of its assertion handlers
 * that device code can call. A forced include would be too late, because clang reads parts of the library
 * first.
 *
 * The overloads are templates, so a project's own overload is preferred and does not clash. */
#include_next <bits/c++config.h>

#if defined(__HIP_DEVICE_COMPILE__) && !defined(HIPSHIM_LIBSTDCXX_ASSERTIONS)
#define HIPSHIM_LIBSTDCXX_ASSERTIONS

namespace std
{
template <class... Details> __attribute__((device, noreturn)) inline void __glibcxx_assert_fail(Details...)
{
    __builtin_trap();
}

/* The handler's name up to GCC 11. */
template <class... Details> __attribute__((device, noreturn)) inline void __replacement_assert(Details...)
{
    __builtin_trap();
}
} // namespace std

#endif
