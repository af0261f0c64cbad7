/* The one device. It describes itself as an AMD GPU does, with its own wavefront size and version. */
#include <limits.h>

#include "runtime.h"

hipError_t hipInit(unsigned)
{
    return hipSuccess;
}

hipError_t hipGetDeviceCount(int *count)
{
    *count = 1;
    return hipSuccess;
}

hipError_t hipGetDevice(int *device)
{
    *device = 0;
    return hipSuccess;
}

hipError_t hipSetDevice(int device)
{
    return require(device == 0, hipErrorInvalidDevice);
}

hipError_t hipSetDeviceFlags(unsigned)
{
    return hipSuccess;
}

hipError_t hipDeviceSetLimit(enum hipLimit_t, size_t)
{
    return hipSuccess;
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t)
{
    return hipSuccess;
}

hipError_t hipDeviceSynchronize(void)
{
    return hipSuccess;
}

hipError_t hipDeviceReset(void)
{
    return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device)
{
    if (!properties)
        return status(hipErrorInvalidValue);
    unsigned long version = strtoul(device_arch() + strlen("gfx"), NULL, 16) >> 4;
    *properties = (hipDeviceProp_t){
        .name = "hipshim's executor",
        .totalGlobalMem = MEMORY_SIZE,
        .sharedMemPerBlock = SHARED_MEMORY_SIZE,
        .maxSharedMemoryPerMultiProcessor = SHARED_MEMORY_SIZE,
        .totalConstMem = INT_MAX,
        .regsPerBlock = 65536,
        .warpSize = (int)device_wave_size(),
        .maxThreadsPerBlock = MAX_BLOCK_SIZE,
        .maxThreadsPerMultiProcessor = MAX_BLOCK_SIZE,
        .maxThreadsDim = {MAX_BLOCK_SIZE, MAX_BLOCK_SIZE, MAX_BLOCK_SIZE},
        .maxGridSize = {INT_MAX, 65536, 65536},
        .clockRate = 1000000,
        .major = (int)((version >> 8) * 10 + (version >> 4 & 15)),
        .minor = (int)(version & 15),
        .multiProcessorCount = MULTIPROCESSORS,
        .concurrentKernels = 1,
        .canMapHostMemory = 1,
        .cooperativeLaunch = 1,
        .managedMemory = 1,
        .concurrentManagedAccess = 1,
    };
    snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s", device_arch());
    return hipSetDevice(device);
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device)
{
    hipDeviceProp_t properties = {0};
    hipError_t error = hipGetDeviceProperties(&properties, device);
#define FROM(name, member)                                                                                   \
    case hipDeviceAttribute##name:                                                                           \
        *value = (int)properties.member;                                                                     \
        return error
    switch (attribute) {
        FROM(CanMapHostMemory, canMapHostMemory);
        FROM(ClockRate, clockRate);
        FROM(ComputeCapabilityMajor, major);
        FROM(ComputeCapabilityMinor, minor);
        FROM(ComputeMode, computeMode);
        FROM(ConcurrentKernels, concurrentKernels);
        FROM(ConcurrentManagedAccess, concurrentManagedAccess);
        FROM(CooperativeLaunch, cooperativeLaunch);
        FROM(ManagedMemory, managedMemory);
        FROM(MaxBlockDimX, maxThreadsDim[0]);
        FROM(MaxBlockDimY, maxThreadsDim[1]);
        FROM(MaxBlockDimZ, maxThreadsDim[2]);
        FROM(MaxGridDimX, maxGridSize[0]);
        FROM(MaxGridDimY, maxGridSize[1]);
        FROM(MaxGridDimZ, maxGridSize[2]);
        FROM(MaxRegistersPerBlock, regsPerBlock);
        FROM(MaxSharedMemoryPerBlock, sharedMemPerBlock);
        FROM(MaxSharedMemoryPerMultiprocessor, maxSharedMemoryPerMultiProcessor);
        FROM(MaxThreadsPerBlock, maxThreadsPerBlock);
        FROM(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor);
        FROM(MultiprocessorCount, multiProcessorCount);
        FROM(TotalConstantMemory, totalConstMem);
        FROM(WarpSize, warpSize);
    default:
        exit_with("unsupported: the executor's runtime lacks an attribute of hipDeviceGetAttribute");
    }
}
