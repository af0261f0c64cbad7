/* Declares hipError_t without [[nodiscard]], as CUDA declares cudaError_t. */
#pragma GCC system_header
#pragma push_macro("nodiscard")
#undef nodiscard
#define nodiscard
#include_next <hip/hip_runtime_api.h>
#pragma pop_macro("nodiscard")
