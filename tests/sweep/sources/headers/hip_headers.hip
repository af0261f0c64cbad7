// HIP's public headers that no source of the device API includes.
#include <hip/channel_descriptor.h>
#include <hip/device_functions.h>
#include <hip/driver_types.h>
#if __has_include(<hip/hip_deprecated.h>)
#include <hip/hip_deprecated.h>
#endif
#include <hip/hip_ext.h>
#if __has_include(<hip/hip_math_constants.h>)
#include <hip/hip_math_constants.h>
#endif
#include <hip/hip_profile.h>
#include <hip/hip_version.h>
#include <hip/hiprtc.h>
#include <hip/library_types.h>
#include <hip/math_functions.h>
