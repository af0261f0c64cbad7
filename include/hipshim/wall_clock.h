/* The host pass checks a kernel's calls, and makes no code for them. */
#pragma GCC system_header
#ifndef __HIP_DEVICE_COMPILE__
__attribute__((device)) long long int wall_clock64();
#endif
