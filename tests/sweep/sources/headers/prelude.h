// It comes before the sources of this folder, so that HIP's macros meet each header.
#include <hip/hip_runtime.h>
