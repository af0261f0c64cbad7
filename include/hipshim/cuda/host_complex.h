/* clang's wrapper of <complex> turns off libstdc++'s calls of libm in both passes, and the formulas that
 * remain are wrong at branch cuts and for large values. So the host pass reads libstdc++'s header before the
 * wrapper. */
#pragma GCC system_header

#if defined(__NVCC__) && defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__)
#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

/* Only libstdc++ has a folder tr1. Its release 11.1 declares a host function inside its assertions. */
#if defined(__GLIBCXX__) && __has_include(<tr1/../complex>)
#pragma push_macro("__failed_assertion")
#define __failed_assertion hipshim_failed_assertion
#pragma clang force_cuda_host_device begin
#include <tr1/../complex>
#pragma clang force_cuda_host_device end
#pragma pop_macro("__failed_assertion")
#endif
#endif
