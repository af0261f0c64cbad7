/* Includes assert.h where HIP did before 7.1, so that it sees the source's own NDEBUG. */
#pragma GCC system_header
#include_next <hip/hip_runtime.h>

#ifndef assert
#include <assert.h>
#endif
