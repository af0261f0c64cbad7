/* Adds the overloads of CUDA's C++ API that take a kernel, where HIP takes only a const void *.
 * A macro asks for each one, so that it does not clash with an overload that the source defines. */
#pragma GCC system_header
#include_next <hip/hip_runtime_api.h>

#if defined(__cplusplus) && !defined(HIPSHIM_PORT_KERNEL_POINTER_H)
#define HIPSHIM_PORT_KERNEL_POINTER_H

/* Some sources include HIP's API inside extern "C". */
extern "C++" {

#ifdef HIPSHIM_ADD_hipFuncSetAttribute
template <class... Parameters>
hipError_t hipFuncSetAttribute(void (*kernel)(Parameters...), hipFuncAttribute attribute, int value)
{
    return hipFuncSetAttribute(reinterpret_cast<const void *>(kernel), attribute, value);
}
#endif

#ifdef HIPSHIM_ADD_hipFuncGetAttributes
template <class... Parameters>
hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, void (*kernel)(Parameters...))
{
    return hipFuncGetAttributes(attributes, reinterpret_cast<const void *>(kernel));
}
#endif

#ifdef HIPSHIM_ADD_hipFuncSetCacheConfig
template <class... Parameters>
hipError_t hipFuncSetCacheConfig(void (*kernel)(Parameters...), hipFuncCache_t config)
{
    return hipFuncSetCacheConfig(reinterpret_cast<const void *>(kernel), config);
}
#endif

#ifdef HIPSHIM_ADD_hipFuncSetSharedMemConfig
template <class... Parameters>
hipError_t hipFuncSetSharedMemConfig(void (*kernel)(Parameters...), hipSharedMemConfig config)
{
    return hipFuncSetSharedMemConfig(reinterpret_cast<const void *>(kernel), config);
}
#endif

#ifdef HIPSHIM_ADD_hipLaunchKernel
template <class... Parameters>
hipError_t hipLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void **arguments,
                           size_t shared_bytes = 0, hipStream_t stream = nullptr)
{
    return hipLaunchKernel(reinterpret_cast<const void *>(kernel), grid, block, arguments, shared_bytes,
                           stream);
}
#endif
}

#endif
