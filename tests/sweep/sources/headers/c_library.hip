// The C library and the language's support.
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <exception>
#include <math.h>
#include <new>
#include <stdexcept>
#include <stdlib.h>
#include <system_error>
#include <typeindex>
#include <typeinfo>

#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <coroutine>
#include <numbers>
#if __has_include(<source_location>)
#include <source_location>
#endif
#include <version>
#endif

#if __cplusplus > 202002L
#if __has_include(<stacktrace>)
#include <stacktrace>
#endif
#if __has_include(<stdfloat>)
#include <stdfloat>
#endif
#endif

#if __cplusplus > 202302L
#if __has_include(<contracts>)
#include <contracts>
#endif
#if __has_include(<debugging>)
#include <debugging>
#endif
#endif
