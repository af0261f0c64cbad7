/* Includes the C headers that HIP included before release 7. They come first, as they did then. */
#pragma GCC system_header

#ifdef HIPSHIM_ADD_STRING_H
#include <string.h>
#endif
#ifdef HIPSHIM_ADD_STDIO_H
#include <stdio.h>
#endif

#include_next <hip/hip_runtime_api.h>
