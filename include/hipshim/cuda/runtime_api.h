/* The runtime API. Most names are macros for HIP's. These are the calls whose arguments or results differ. */
#pragma GCC system_header

#include "generated/runtime_names.h"

/* Sources also use cudaError as a variable's name, so it cannot be a macro. */
#undef cudaError
typedef hipError_t cudaError;

/* It has the members of HIP's struct, whose own warpSize is renamed. */
#undef cudaDeviceProp
typedef struct cudaDeviceProp {
#include "generated/device_properties.h"
} cudaDeviceProp;

#undef cudaGetDeviceProperties
static __inline__ cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device)
{
    hipDeviceProp_t real;
    cudaError_t status;
    memset(&real, 0, sizeof real);
    status = hipGetDeviceProperties(properties ? &real : NULL, device);
    if (status != hipSuccess)
        return status;
    memcpy(properties, &real, sizeof real);
    properties->warpSize = hipshim_warp_size;
    properties->major = hipshim_capability_major;
    properties->minor = hipshim_capability_minor;
#ifdef HIPSHIM_HAS_HIP_6
    /* A kernel gets all of the shared memory without asking. */
    properties->sharedMemPerBlockOptin = properties->sharedMemPerBlock;
#endif
    return status;
}

#undef cudaDeviceGetAttribute
#define cudaDeviceGetAttribute hipshim_device_attribute
#undef cudaDriverGetVersion
#define cudaDriverGetVersion hipshim_cuda_version
#undef cudaRuntimeGetVersion
#define cudaRuntimeGetVersion hipshim_cuda_version

#undef cudaFuncGetAttributes
static __inline__ cudaError_t cudaFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel)
{
    cudaError_t status = hipFuncGetAttributes(attributes, kernel);
    if (status == hipSuccess) {
        attributes->ptxVersion = HIPSHIM_CUDA_ARCH / 10;
        attributes->binaryVersion = HIPSHIM_HIGHEST_CUDA_ARCH / 10;
    }
    return status;
}

#undef cudaHostAlloc
static __inline__ cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags)
{
    return hipHostMalloc(pointer, size, flags);
}

#undef cudaMallocHost
static __inline__ cudaError_t cudaMallocHost(void **pointer, size_t size)
{
    return hipHostMalloc(pointer, size, hipHostMallocDefault);
}

#undef cudaStreamWaitEvent
static __inline__ cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                                  unsigned flags HIPSHIM_DEFAULT(0))
{
    return hipStreamWaitEvent(stream, event, flags);
}

/* HIP's function of this name has the arguments of CUDA 11. */
#undef cudaGraphInstantiate
static __inline__ cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                                   unsigned long long flags HIPSHIM_DEFAULT(0))
{
    return flags ? hipGraphInstantiateWithFlags(executable, graph, flags)
                 : hipGraphInstantiate(executable, graph, NULL, NULL, 0);
}

typedef struct cudaGraphExecUpdateResultInfo_st {
    hipGraphExecUpdateResult result;
    cudaGraphNode_t errorNode;
} cudaGraphExecUpdateResultInfo;

#undef cudaGraphExecUpdate
static __inline__ cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                                  cudaGraphExecUpdateResultInfo *info)
{
    return hipGraphExecUpdate(executable, graph, info ? &info->errorNode : NULL, info ? &info->result : NULL);
}

/* HIP's struct has the members in another order, which a list in braces would not notice. */
#undef cudaMemsetParams
typedef struct cudaMemsetParams {
    void *dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;
} cudaMemsetParams;

static __inline__ hipMemsetParams hipshim_memset_params(const cudaMemsetParams *fill)
{
    hipMemsetParams real = {fill->dst,   fill->elementSize, fill->height,
                            fill->pitch, fill->value,       fill->width};
    return real;
}

// clang-format off
#define HIPSHIM_WITH_FILL(name, parameters, ...)                                                             \
    static __inline__ cudaError_t cuda##name parameters                                                      \
    {                                                                                                        \
        const hipMemsetParams real = hipshim_memset_params(fill);                                            \
        return hip##name(__VA_ARGS__, &real);                                                                \
    }
#undef cudaGraphAddMemsetNode
#undef cudaGraphMemsetNodeSetParams
#undef cudaGraphExecMemsetNodeSetParams
HIPSHIM_WITH_FILL(GraphAddMemsetNode, (cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count,
                                       const cudaMemsetParams *fill), node, graph, after, count)
HIPSHIM_WITH_FILL(GraphMemsetNodeSetParams, (cudaGraphNode_t node, const cudaMemsetParams *fill), node)
HIPSHIM_WITH_FILL(GraphExecMemsetNodeSetParams, (cudaGraphExec_t executable, cudaGraphNode_t node, const cudaMemsetParams *fill),
                  executable, node)
#undef HIPSHIM_WITH_FILL
// clang-format on

#undef cudaLaunchKernel
static __inline__ cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                               size_t shared_bytes HIPSHIM_DEFAULT(0),
                                               cudaStream_t stream HIPSHIM_DEFAULT(0))
{
    return hipLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

#undef cudaLaunchCooperativeKernel
static __inline__ cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block,
                                                          void **arguments,
                                                          size_t shared_bytes HIPSHIM_DEFAULT(0),
                                                          cudaStream_t stream HIPSHIM_DEFAULT(0))
{
    if (shared_bytes > UINT_MAX)
        return hipErrorInvalidValue;
    return hipLaunchCooperativeKernel(kernel, grid, block, arguments, (unsigned)shared_bytes, stream);
}
