// As much of HIP's runtime as the tests' whole programs call, on top of the executor. Every call has ended
// when it returns. $DEVICE_IR names the program's device code. This file is compiled against the program's
// own HIP, since the names and structs differ between releases.
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern "C" {
#include "executor/executor.h"
}

namespace
{

constexpr uint64_t step_limit = 1000000;

struct Kernel {
    const void *handle;
    const char *name;
    const Kernel *next;
};
const Kernel *kernels;

struct {
    dim3 grid, block;
    size_t shared_size;
    hipStream_t stream;
} pushed;

[[noreturn]] void exit_with_failure()
{
    fprintf(stderr, "%s\n", executor_error());
    exit(1);
}

executor_module *device_code()
{
    static executor_module *module = executor_load(getenv("DEVICE_IR") ?: "");
    if (!module)
        exit_with_failure();
    return module;
}

const Kernel *kernel_of(const void *handle)
{
    const Kernel *kernel = kernels;
    while (kernel && kernel->handle != handle)
        kernel = kernel->next;
    return kernel;
}

hipError_t check_kernel(const void *handle)
{
    return kernel_of(handle) ? hipSuccess : hipErrorInvalidDeviceFunction;
}

} // namespace

// What clang's host code calls.
extern "C" {

void *__hipRegisterFatBinary(const void *)
{
    return &kernels;
}

void __hipUnregisterFatBinary(void *)
{
}

void __hipRegisterFunction(void *, const void *handle, const char *name, ...)
{
    kernels = new Kernel{handle, name, kernels};
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_size, hipStream_t stream)
{
    pushed = {grid, block, shared_size, stream};
    return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_size, hipStream_t *stream)
{
    *grid = pushed.grid;
    *block = pushed.block;
    *shared_size = pushed.shared_size;
    *stream = pushed.stream;
    return hipSuccess;
}
}

hipError_t hipLaunchKernel(const void *handle, dim3 grid, dim3 block, void **arguments, size_t shared_size,
                           hipStream_t)
{
    const Kernel *kernel = kernel_of(handle);
    if (!kernel)
        return hipErrorInvalidDeviceFunction;
    struct executor_launch launch = {{grid.x, grid.y, grid.z},
                                     {block.x, block.y, block.z},
                                     static_cast<unsigned>(shared_size),
                                     step_limit};
    if (!executor_launch(device_code(), kernel->name, &launch, arguments))
        exit_with_failure();
    return hipSuccess;
}

// The executor has no use for a kernel's settings.
hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *handle)
{
    *attributes = {};
    return check_kernel(handle);
}

hipError_t hipFuncSetAttribute(const void *handle, hipFuncAttribute, int)
{
    return check_kernel(handle);
}

hipError_t hipFuncSetCacheConfig(const void *handle, hipFuncCache_t)
{
    return check_kernel(handle);
}

hipError_t hipFuncSetSharedMemConfig(const void *handle, hipSharedMemConfig)
{
    return check_kernel(handle);
}

hipError_t hipMalloc(void **memory, size_t size)
{
    *memory = executor_allocate(size);
    return *memory ? hipSuccess : hipErrorOutOfMemory;
}

hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind)
{
    memcpy(to, from, size);
    return hipSuccess;
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t)
{
    return hipMemcpy(to, from, size, kind);
}

hipError_t hipMemsetAsync(void *to, int byte, size_t size, hipStream_t)
{
    memset(to, byte, size);
    return hipSuccess;
}

hipError_t hipStreamSynchronize(hipStream_t)
{
    return hipSuccess;
}

// A kernel that fails ends the program, so no error is ever left over.
hipError_t hipGetLastError()
{
    return hipSuccess;
}

hipError_t hipGetDevice(int *device)
{
    *device = 0;
    return hipSuccess;
}

int hipGetStreamDeviceId(hipStream_t)
{
    return 0;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int)
{
    *properties = {};
    snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s",
             executor_processor(device_code()));
    properties->warpSize = static_cast<int>(executor_wave_size(device_code()));
    return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int)
{
    if (attribute != hipDeviceAttributeWarpSize)
        return hipErrorNotSupported;
    *value = static_cast<int>(executor_wave_size(device_code()));
    return hipSuccess;
}
