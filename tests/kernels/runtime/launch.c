/* Launches, and the settings of kernels, for which the executor has no use. */
#include "runtime.h"

#define STEP_LIMIT 5000000

static struct configuration {
    dim3 grid, block;
    size_t shared_size;
    hipStream_t stream;
} pushed;

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_size, hipStream_t stream)
{
    pushed = (struct configuration){grid, block, shared_size, stream};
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

static uint64_t volume(dim3 size)
{
    return (uint64_t)size.x * size.y * size.z;
}

static hipError_t check_kernel(const void *handle)
{
    return require(kernel_of(handle), hipErrorInvalidDeviceFunction);
}

static hipError_t run(const void *handle, struct configuration how, void **arguments, bool is_cooperative)
{
    hipError_t error = check_kernel(handle) ?: hipStreamQuery(how.stream);
    if (error)
        return error;
    if (!volume(how.grid) || !volume(how.block) || volume(how.block) > MAX_BLOCK_SIZE)
        return status(hipErrorInvalidConfiguration);
    if (how.shared_size > SHARED_MEMORY_SIZE)
        return status(hipErrorInvalidValue);
    if (is_cooperative && volume(how.grid) > EXECUTOR_MAX_COOPERATIVE_GROUPS)
        return status(hipErrorCooperativeLaunchTooLarge);
    const char *limit = getenv("EXECUTOR_STEP_LIMIT");
    struct executor_launch launch = {
        .grid = {how.grid.x, how.grid.y, how.grid.z},
        .block = {how.block.x, how.block.y, how.block.z},
        .dynamic_shared_size = how.shared_size,
        .is_cooperative = is_cooperative,
        .step_limit = limit ? strtoull(limit, NULL, 10) : STEP_LIMIT,
    };
    const struct kernel *kernel = kernel_of(handle);
    if (!executor_launch(kernel->module, kernel->name, &launch, arguments))
        exit_with(executor_error());
    return hipSuccess;
}

hipError_t hipLaunchKernel(const void *handle, dim3 grid, dim3 block, void **arguments, size_t shared_size,
                           hipStream_t stream)
{
    return run(handle, (struct configuration){grid, block, shared_size, stream}, arguments, false);
}

hipError_t hipLaunchCooperativeKernel(const void *handle, dim3 grid, dim3 block, void **arguments,
                                      unsigned shared_size, hipStream_t stream)
{
    return run(handle, (struct configuration){grid, block, shared_size, stream}, arguments, true);
}

hipError_t hipFuncGetAttributes(struct hipFuncAttributes *attributes, const void *handle)
{
    *attributes = (struct hipFuncAttributes){.maxThreadsPerBlock = MAX_BLOCK_SIZE,
                                             .maxDynamicSharedSizeBytes = SHARED_MEMORY_SIZE};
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

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *count, const void *handle, int block_size,
                                                        size_t shared_size)
{
    *count = block_size <= MAX_BLOCK_SIZE && shared_size <= SHARED_MEMORY_SIZE;
    return check_kernel(handle);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, const void *handle, size_t,
                                             int limit)
{
    *grid_size = MULTIPROCESSORS;
    *block_size = limit && limit < MAX_BLOCK_SIZE ? limit : MAX_BLOCK_SIZE;
    return check_kernel(handle);
}
