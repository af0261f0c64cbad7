/* The same as stdint-intn.h, for uint64_t. */
#pragma clang system_header
#pragma push_macro("uint64_t")
#define uint64_t __hipshim_glibc_uint64_t
#include_next <bits/stdint-uintn.h>
#pragma pop_macro("uint64_t")
