/* The C++ overloads of the runtime API that HIP lacks, in all or some of its releases. */
#pragma GCC system_header

template <class Item> cudaError_t cudaHostAlloc(Item **pointer, size_t size, unsigned flags)
{
    return cudaHostAlloc((void **)pointer, size, flags);
}

template <class Item> cudaError_t cudaMallocHost(Item **pointer, size_t size, unsigned flags = 0)
{
    return cudaHostAlloc((void **)pointer, size, flags);
}

template <class Item> cudaError_t cudaHostGetDevicePointer(Item **on_device, void *on_host, unsigned flags)
{
    return hipHostGetDevicePointer((void **)on_device, on_host, flags);
}

template <class Item, class... None>
cudaError_t cudaMallocPitch(Item **pointer, size_t *pitch, size_t width, size_t height, None...)
{
    return hipMallocPitch((void **)pointer, pitch, width, height);
}

template <class = void> cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags)
{
    return hipEventCreateWithFlags(event, flags);
}

/* HIP's overloads that take a variable are lost with a default stream per thread. Its value would then be
 * passed. */
// clang-format off
#undef cudaMemcpyToSymbol
#undef cudaMemcpyToSymbolAsync
#undef cudaMemcpyFromSymbol
#undef cudaMemcpyFromSymbolAsync
#define HIPSHIM_SYMBOL_COPIES(prefix, Symbol, address)                                                       \
    prefix cudaError_t cudaMemcpyToSymbol(Symbol symbol, const void *from, size_t size, size_t offset = 0,   \
                                          hipMemcpyKind kind = hipMemcpyHostToDevice)                        \
    { return hipMemcpyToSymbol(address, from, size, offset, kind); }                                         \
    prefix cudaError_t cudaMemcpyToSymbolAsync(Symbol symbol, const void *from, size_t size, size_t offset = 0, \
                                               hipMemcpyKind kind = hipMemcpyHostToDevice, cudaStream_t stream = 0) \
    { return hipMemcpyToSymbolAsync(address, from, size, offset, kind, stream); }                            \
    prefix cudaError_t cudaMemcpyFromSymbol(void *to, Symbol symbol, size_t size, size_t offset = 0,         \
                                            hipMemcpyKind kind = hipMemcpyDeviceToHost)                      \
    { return hipMemcpyFromSymbol(to, address, size, offset, kind); }                                         \
    prefix cudaError_t cudaMemcpyFromSymbolAsync(void *to, Symbol symbol, size_t size, size_t offset = 0,    \
                                                 hipMemcpyKind kind = hipMemcpyDeviceToHost, cudaStream_t stream = 0) \
    { return hipMemcpyFromSymbolAsync(to, address, size, offset, kind, stream); }
HIPSHIM_SYMBOL_COPIES(static inline, const void *, symbol)
HIPSHIM_SYMBOL_COPIES(template <class Variable> static, const Variable &, (const void *)&symbol)
#undef HIPSHIM_SYMBOL_COPIES
// clang-format on

template <class = void>
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, cudaGraphNode_t *failed,
                                 char *log, size_t log_size)
{
    return hipGraphInstantiate(executable, graph, failed, log, log_size);
}

template <class = void>
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphNode_t *failed,
                                hipGraphExecUpdateResult *result)
{
    return hipGraphExecUpdate(executable, graph, failed, result);
}

/* CUDA 13 passes a location in place of a device's number. */
namespace hipshim_cuda
{

inline int device_at(hipMemLocation location)
{
    const int host = 2;
    return location.type == hipMemLocationTypeDevice ? location.id
           : (int)location.type == host              ? hipCpuDeviceId
                                                     : hipInvalidDeviceId;
}

} // namespace hipshim_cuda

template <class = void>
cudaError_t cudaMemAdvise(const void *start, size_t size, hipMemoryAdvise advice, hipMemLocation location)
{
    return hipMemAdvise(start, size, advice, hipshim_cuda::device_at(location));
}

template <class = void>
cudaError_t cudaMemPrefetchAsync(const void *start, size_t size, hipMemLocation location, unsigned flags,
                                 cudaStream_t stream = 0)
{
    return flags ? hipErrorInvalidValue
                 : hipMemPrefetchAsync(start, size, hipshim_cuda::device_at(location), stream);
}

/* These take a kernel by its name, which does not convert to a const void *. */
// clang-format off
#define HIPSHIM_FOR_KERNEL(name, parameters, ...)                                                            \
    template <class... Parameters> cudaError_t name parameters { return name(__VA_ARGS__); }

HIPSHIM_FOR_KERNEL(cudaFuncGetAttributes, (hipFuncAttributes *attributes, void (*kernel)(Parameters...)),
                   attributes, (const void *)kernel)
HIPSHIM_FOR_KERNEL(cudaFuncSetAttribute, (void (*kernel)(Parameters...), hipFuncAttribute attribute, int value),
                   (const void *)kernel, attribute, value)
HIPSHIM_FOR_KERNEL(cudaFuncSetCacheConfig, (void (*kernel)(Parameters...), hipFuncCache_t config),
                   (const void *)kernel, config)
HIPSHIM_FOR_KERNEL(cudaFuncSetSharedMemConfig, (void (*kernel)(Parameters...), hipSharedMemConfig config),
                   (const void *)kernel, config)
HIPSHIM_FOR_KERNEL(cudaLaunchKernel, (void (*kernel)(Parameters...), dim3 grid, dim3 block, void **arguments,
                                      size_t shared_bytes = 0, cudaStream_t stream = 0),
                   (const void *)kernel, grid, block, arguments, shared_bytes, stream)
HIPSHIM_FOR_KERNEL(cudaLaunchCooperativeKernel, (void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                                 void **arguments, size_t shared_bytes = 0, cudaStream_t stream = 0),
                   (const void *)kernel, grid, block, arguments, shared_bytes, stream)
#undef HIPSHIM_FOR_KERNEL
// clang-format on
