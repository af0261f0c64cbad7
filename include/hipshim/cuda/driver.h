/* cuda.h: the driver API. Its functions have other names than HIP's, and take device addresses as integers.
 */
#ifndef HIPSHIM_CUDA_DRIVER_H
#define HIPSHIM_CUDA_DRIVER_H
#pragma GCC system_header

#include "base.h"

#define __cuda_cuda_h__
#define CUDA_VERSION HIPSHIM_CUDA_VERSION

#include "generated/driver_names.h"

/* A type of its own, since sources overload on it and on cudaError_t. */
typedef enum cudaError_enum {
#include "generated/driver_error_names.h"
} CUresult;

typedef int CUdevice;
typedef unsigned long long CUdeviceptr;

// clang-format off
#define HIPSHIM_CALL(name, parameters, ...)                                                                  \
    static __inline__ CUresult name parameters { return (CUresult)(__VA_ARGS__); }
#define HIPSHIM_ADDRESS(address) ((void *)(uintptr_t)(address))

HIPSHIM_CALL(cuInit, (unsigned flags), hipInit(flags))
HIPSHIM_CALL(cuDriverGetVersion, (int *version), hipshim_cuda_version(version))
HIPSHIM_CALL(cuGetErrorName, (CUresult error, const char **name), (*name = hipGetErrorName((hipError_t)error), 0))
HIPSHIM_CALL(cuGetErrorString, (CUresult error, const char **text), (*text = hipGetErrorString((hipError_t)error), 0))

HIPSHIM_CALL(cuDeviceGet, (CUdevice *device, int number), hipDeviceGet(device, number))
HIPSHIM_CALL(cuDeviceGetCount, (int *count), hipGetDeviceCount(count))
HIPSHIM_CALL(cuDeviceGetName, (char *name, int size, CUdevice device), hipDeviceGetName(name, size, device))
HIPSHIM_CALL(cuDeviceGetUuid, (CUuuid *uuid, CUdevice device), hipDeviceGetUuid(uuid, device))
HIPSHIM_CALL(cuDeviceGetPCIBusId, (char *id, int size, CUdevice device), hipDeviceGetPCIBusId(id, size, device))
HIPSHIM_CALL(cuDeviceGetByPCIBusId, (CUdevice *device, const char *id), hipDeviceGetByPCIBusId(device, id))
HIPSHIM_CALL(cuDeviceTotalMem, (size_t *size, CUdevice device), hipDeviceTotalMem(size, device))
HIPSHIM_CALL(cuDeviceCanAccessPeer, (int *can, CUdevice device, CUdevice peer), hipDeviceCanAccessPeer(can, device, peer))
HIPSHIM_CALL(cuDeviceGetAttribute, (int *value, CUdevice_attribute attribute, CUdevice device),
             hipshim_device_attribute(value, attribute, device))
HIPSHIM_CALL(cuDeviceComputeCapability, (int *major, int *minor, CUdevice device),
             cuDeviceGetAttribute(major, hipDeviceAttributeComputeCapabilityMajor, device)
                 ?: cuDeviceGetAttribute(minor, hipDeviceAttributeComputeCapabilityMinor, device))

HIPSHIM_CALL(cuDevicePrimaryCtxRetain, (CUcontext *context, CUdevice device), hipDevicePrimaryCtxRetain(context, device))
HIPSHIM_CALL(cuDevicePrimaryCtxRelease, (CUdevice device), hipDevicePrimaryCtxRelease(device))
HIPSHIM_CALL(cuCtxCreate, (CUcontext *context, unsigned flags, CUdevice device), hipCtxCreate(context, flags, device))
HIPSHIM_CALL(cuCtxDestroy, (CUcontext context), hipCtxDestroy(context))
HIPSHIM_CALL(cuCtxGetCurrent, (CUcontext *context), hipCtxGetCurrent(context))
HIPSHIM_CALL(cuCtxSetCurrent, (CUcontext context), hipCtxSetCurrent(context))
HIPSHIM_CALL(cuCtxPushCurrent, (CUcontext context), hipCtxPushCurrent(context))
HIPSHIM_CALL(cuCtxPopCurrent, (CUcontext *context), hipCtxPopCurrent(context))
HIPSHIM_CALL(cuCtxGetDevice, (CUdevice *device), hipCtxGetDevice(device))
/* hipCtxSynchronize only returns an error. */
HIPSHIM_CALL(cuCtxSynchronize, (void), hipDeviceSynchronize())

HIPSHIM_CALL(cuModuleLoad, (CUmodule *loaded, const char *path), hipModuleLoad(loaded, path))
HIPSHIM_CALL(cuModuleLoadData, (CUmodule *loaded, const void *image), hipModuleLoadData(loaded, image))
HIPSHIM_CALL(cuModuleLoadFatBinary, (CUmodule *loaded, const void *image), hipModuleLoadData(loaded, image))
HIPSHIM_CALL(cuModuleLoadDataEx, (CUmodule *loaded, const void *image, unsigned count, CUjit_option *options, void **values),
             hipModuleLoadDataEx(loaded, image, count, options, values))
HIPSHIM_CALL(cuModuleUnload, (CUmodule loaded), hipModuleUnload(loaded))
HIPSHIM_CALL(cuModuleGetFunction, (CUfunction *kernel, CUmodule loaded, const char *name),
             hipModuleGetFunction(kernel, loaded, name))
HIPSHIM_CALL(cuModuleGetGlobal, (CUdeviceptr *address, size_t *size, CUmodule loaded, const char *name),
             hipModuleGetGlobal((void **)address, size, loaded, name))
HIPSHIM_CALL(cuFuncGetAttribute, (int *value, CUfunction_attribute attribute, CUfunction kernel),
             hipFuncGetAttribute(value, attribute, kernel))
HIPSHIM_CALL(cuLaunchKernel, (CUfunction kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                              unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream,
                              void **arguments, void **extra),
             hipModuleLaunchKernel(kernel, grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_bytes, stream,
                                   arguments, extra))
HIPSHIM_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor, (int *count, CUfunction kernel, int threads, size_t shared_bytes),
             hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(count, kernel, threads, shared_bytes))
/* HIP cannot ask a function how much shared memory a block of each size needs. */
typedef size_t (*CUoccupancyB2DSize)(int threads);
HIPSHIM_CALL(cuOccupancyMaxPotentialBlockSize, (int *blocks, int *threads, CUfunction kernel, CUoccupancyB2DSize bytes_for,
                                                size_t shared_bytes, int most_threads),
             bytes_for ? hipErrorNotSupported
                       : hipModuleOccupancyMaxPotentialBlockSize(blocks, threads, kernel, shared_bytes, most_threads))

HIPSHIM_CALL(cuMemGetInfo, (size_t *unused, size_t *total), hipMemGetInfo(unused, total))
HIPSHIM_CALL(cuMemAlloc, (CUdeviceptr *address, size_t size), hipMalloc((void **)address, size))
HIPSHIM_CALL(cuMemAllocManaged, (CUdeviceptr *address, size_t size, unsigned flags),
             hipMallocManaged((void **)address, size, flags))
HIPSHIM_CALL(cuMemAllocPitch, (CUdeviceptr *address, size_t *pitch, size_t width, size_t height, unsigned item_size),
             hipMemAllocPitch((void **)address, pitch, width, height, item_size))
HIPSHIM_CALL(cuMemAllocAsync, (CUdeviceptr *address, size_t size, CUstream stream),
             hipMallocAsync((void **)address, size, stream))
HIPSHIM_CALL(cuMemFree, (CUdeviceptr address), hipFree(HIPSHIM_ADDRESS(address)))
HIPSHIM_CALL(cuMemFreeAsync, (CUdeviceptr address, CUstream stream), hipFreeAsync(HIPSHIM_ADDRESS(address), stream))
HIPSHIM_CALL(cuMemGetAddressRange, (CUdeviceptr *start, size_t *size, CUdeviceptr address),
             hipMemGetAddressRange((void **)start, size, HIPSHIM_ADDRESS(address)))
HIPSHIM_CALL(cuMemAllocHost, (void **pointer, size_t size), hipHostMalloc(pointer, size, hipHostMallocDefault))
HIPSHIM_CALL(cuMemHostAlloc, (void **pointer, size_t size, unsigned flags), hipHostMalloc(pointer, size, flags))
HIPSHIM_CALL(cuMemFreeHost, (void *pointer), hipHostFree(pointer))
HIPSHIM_CALL(cuMemHostRegister, (void *pointer, size_t size, unsigned flags), hipHostRegister(pointer, size, flags))
HIPSHIM_CALL(cuMemHostUnregister, (void *pointer), hipHostUnregister(pointer))
HIPSHIM_CALL(cuMemHostGetDevicePointer, (CUdeviceptr *address, void *pointer, unsigned flags),
             hipHostGetDevicePointer((void **)address, pointer, flags))

/* Virtual memory. Before HIP 6 the struct has its members in another order. */
#ifdef HIPSHIM_HAS_HIP_6
typedef unsigned long long CUmemGenericAllocationHandle;
typedef hipMemAllocationProp CUmemAllocationProp;
#define HIPSHIM_HANDLE(handle) ((hipMemGenericAllocationHandle_t)HIPSHIM_ADDRESS(handle))
HIPSHIM_CALL(cuMemGetAllocationGranularity, (size_t *size, const CUmemAllocationProp *kind, CUmemAllocationGranularity_flags which),
             hipMemGetAllocationGranularity(size, kind, which))
HIPSHIM_CALL(cuMemAddressReserve, (CUdeviceptr *start, size_t size, size_t alignment, CUdeviceptr wish, unsigned long long flags),
             hipMemAddressReserve((void **)start, size, alignment, HIPSHIM_ADDRESS(wish), flags))
HIPSHIM_CALL(cuMemAddressFree, (CUdeviceptr start, size_t size), hipMemAddressFree(HIPSHIM_ADDRESS(start), size))
HIPSHIM_CALL(cuMemCreate, (CUmemGenericAllocationHandle *handle, size_t size, const CUmemAllocationProp *kind, unsigned long long flags),
             hipMemCreate((hipMemGenericAllocationHandle_t *)handle, size, kind, flags))
HIPSHIM_CALL(cuMemRelease, (CUmemGenericAllocationHandle handle), hipMemRelease(HIPSHIM_HANDLE(handle)))
HIPSHIM_CALL(cuMemMap, (CUdeviceptr start, size_t size, size_t offset, CUmemGenericAllocationHandle handle, unsigned long long flags),
             hipMemMap(HIPSHIM_ADDRESS(start), size, offset, HIPSHIM_HANDLE(handle), flags))
HIPSHIM_CALL(cuMemUnmap, (CUdeviceptr start, size_t size), hipMemUnmap(HIPSHIM_ADDRESS(start), size))
HIPSHIM_CALL(cuMemSetAccess, (CUdeviceptr start, size_t size, const CUmemAccessDesc *accesses, size_t count),
             hipMemSetAccess(HIPSHIM_ADDRESS(start), size, accesses, count))
#undef HIPSHIM_HANDLE
#endif

#define HIPSHIM_COPY(direction, To, From, kind)                                                              \
    HIPSHIM_CALL(cuMemcpy##direction, (To to, From from, size_t size),                                       \
                 hipMemcpy(HIPSHIM_ADDRESS(to), HIPSHIM_ADDRESS(from), size, kind))                          \
    HIPSHIM_CALL(cuMemcpy##direction##Async, (To to, From from, size_t size, CUstream stream),               \
                 hipMemcpyAsync(HIPSHIM_ADDRESS(to), HIPSHIM_ADDRESS(from), size, kind, stream))
HIPSHIM_COPY(, CUdeviceptr, CUdeviceptr, hipMemcpyDefault)
HIPSHIM_COPY(HtoD, CUdeviceptr, const void *, hipMemcpyHostToDevice)
HIPSHIM_COPY(DtoH, void *, CUdeviceptr, hipMemcpyDeviceToHost)
HIPSHIM_COPY(DtoD, CUdeviceptr, CUdeviceptr, hipMemcpyDeviceToDevice)

#define HIPSHIM_FILL(bits, Value)                                                                            \
    HIPSHIM_CALL(cuMemsetD##bits, (CUdeviceptr start, Value value, size_t count),                            \
                 hipMemsetD##bits(HIPSHIM_ADDRESS(start), value, count))                                     \
    HIPSHIM_CALL(cuMemsetD##bits##Async, (CUdeviceptr start, Value value, size_t count, CUstream stream),    \
                 hipMemsetD##bits##Async(HIPSHIM_ADDRESS(start), value, count, stream))
HIPSHIM_FILL(8, unsigned char)
HIPSHIM_FILL(16, unsigned short)
HIPSHIM_FILL(32, unsigned)

HIPSHIM_CALL(cuStreamCreate, (CUstream *stream, unsigned flags), hipStreamCreateWithFlags(stream, flags))
HIPSHIM_CALL(cuStreamCreateWithPriority, (CUstream *stream, unsigned flags, int priority),
             hipStreamCreateWithPriority(stream, flags, priority))
HIPSHIM_CALL(cuStreamDestroy, (CUstream stream), hipStreamDestroy(stream))
HIPSHIM_CALL(cuStreamQuery, (CUstream stream), hipStreamQuery(stream))
HIPSHIM_CALL(cuStreamSynchronize, (CUstream stream), hipStreamSynchronize(stream))
HIPSHIM_CALL(cuStreamWaitEvent, (CUstream stream, CUevent event, unsigned flags), hipStreamWaitEvent(stream, event, flags))

HIPSHIM_CALL(cuEventCreate, (CUevent *event, unsigned flags), hipEventCreateWithFlags(event, flags))
HIPSHIM_CALL(cuEventDestroy, (CUevent event), hipEventDestroy(event))
HIPSHIM_CALL(cuEventRecord, (CUevent event, CUstream stream), hipEventRecord(event, stream))
HIPSHIM_CALL(cuEventQuery, (CUevent event), hipEventQuery(event))
HIPSHIM_CALL(cuEventSynchronize, (CUevent event), hipEventSynchronize(event))
HIPSHIM_CALL(cuEventElapsedTime, (float *milliseconds, CUevent start, CUevent end),
             hipEventElapsedTime(milliseconds, start, end))

/* CUDA 13 has one more argument, for limits that HIP does not have. */
#ifdef __cplusplus
typedef struct CUctxCreateParams_st {} CUctxCreateParams;
extern "C++" {
HIPSHIM_CALL(cuCtxCreate, (CUcontext *context, CUctxCreateParams *, unsigned flags, CUdevice device),
             hipCtxCreate(context, flags, device))
}
#endif
// clang-format on

#undef HIPSHIM_FILL
#undef HIPSHIM_COPY
#undef HIPSHIM_ADDRESS
#undef HIPSHIM_CALL

#endif
