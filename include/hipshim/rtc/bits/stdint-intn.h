/* hipRTC has already defined int64_t as long long, so glibc's definition as long is renamed. */
#pragma clang system_header
#pragma push_macro("int64_t")
#define int64_t __hipshim_glibc_int64_t
#include_next <bits/stdint-intn.h>
#pragma pop_macro("int64_t")
