/* Allocations and copies. All memory is the host's, so a copy is checked against the kinds that it names. */
#include "runtime.h"

#define PITCH_ALIGNMENT 256

enum kind {
    DEVICE,
    VARIABLE,
    MANAGED,
    PINNED,
    REGISTERED,
};

static struct allocation {
    char *start;
    size_t size;
    enum kind kind;
    struct allocation *next;
} * allocations;

static void add(void *start, size_t size, enum kind kind)
{
    struct allocation *allocation = malloc(sizeof *allocation);
    *allocation = (struct allocation){start, size, kind, allocations};
    allocations = allocation;
}

void add_device_variable(void *address, size_t size)
{
    add(address, size, VARIABLE);
}

static struct allocation *find(const void *address)
{
    struct allocation *each = allocations;
    while (each && (uintptr_t)address - (uintptr_t)each->start >= each->size)
        each = each->next;
    return each;
}

static hipError_t allocate(void **memory, size_t size, enum kind kind)
{
    if (!memory)
        return status(hipErrorInvalidValue);
    *memory = size && size <= MEMORY_SIZE ? executor_allocate(size) : NULL;
    if (*memory)
        add(*memory, size, kind);
    return require(*memory || !size, hipErrorOutOfMemory);
}

static hipError_t release(void *memory, enum kind kind, enum kind other_kind)
{
    struct allocation *allocation = find(memory);
    if (!allocation || allocation->start != memory ||
        (allocation->kind != kind && allocation->kind != other_kind))
        return require(!memory, hipErrorInvalidValue);
    struct allocation **link = &allocations;
    while (*link != allocation)
        link = &(*link)->next;
    *link = allocation->next;
    free(allocation);
    executor_free(memory);
    return hipSuccess;
}

hipError_t hipMalloc(void **memory, size_t size)
{
    return allocate(memory, size, DEVICE);
}

hipError_t hipMallocAsync(void **memory, size_t size, hipStream_t stream)
{
    return hipStreamQuery(stream) ?: hipMalloc(memory, size);
}

hipError_t hipMallocPitch(void **memory, size_t *pitch, size_t width, size_t height)
{
    *pitch = (width + PITCH_ALIGNMENT - 1) / PITCH_ALIGNMENT * PITCH_ALIGNMENT;
    return hipMalloc(memory, *pitch * height);
}

hipError_t hipMallocManaged(void **memory, size_t size, unsigned)
{
    return allocate(memory, size, MANAGED);
}

hipError_t hipHostMalloc(void **memory, size_t size, unsigned)
{
    return allocate(memory, size, PINNED);
}

hipError_t hipHostRegister(void *memory, size_t size, unsigned)
{
    if (!memory || !size || find(memory))
        return status(hipErrorInvalidValue);
    executor_share(memory, size);
    add(memory, size, REGISTERED);
    return hipSuccess;
}

hipError_t hipFree(void *memory)
{
    return release(memory, DEVICE, MANAGED);
}

hipError_t hipFreeAsync(void *memory, hipStream_t stream)
{
    return hipStreamQuery(stream) ?: hipFree(memory);
}

hipError_t hipHostFree(void *memory)
{
    return release(memory, PINNED, PINNED);
}

hipError_t hipFreeHost(void *memory)
{
    return hipHostFree(memory);
}

hipError_t hipHostUnregister(void *memory)
{
    return release(memory, REGISTERED, REGISTERED);
}

hipError_t hipHostGetDevicePointer(void **on_device, void *on_host, unsigned)
{
    *on_device = on_host;
    return require(find(on_host), hipErrorInvalidValue);
}

hipError_t hipMemGetInfo(size_t *available, size_t *total)
{
    *available = *total = MEMORY_SIZE;
    for (const struct allocation *each = allocations; each; each = each->next)
        *available -= each->size < *available ? each->size : *available;
    return hipSuccess;
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *address)
{
    const struct allocation *allocation = find(address);
    *attributes = (hipPointerAttribute_t){0};
    if (!allocation)
        return require(HIP_VERSION_MAJOR >= 6, hipErrorInvalidValue);
    attributes->devicePointer = (void *)address;
    attributes->hostPointer = allocation->kind >= MANAGED ? (void *)address : NULL;
    attributes->isManaged = allocation->kind == MANAGED;
    enum hipMemoryType type = allocation->kind >= PINNED ? hipMemoryTypeHost : hipMemoryTypeDevice;
#if HIP_VERSION_MAJOR >= 6
    attributes->type = attributes->isManaged ? hipMemoryTypeManaged : type;
#else
    attributes->memoryType = type;
#endif
    return hipSuccess;
}

static bool fits(const void *address, size_t size, bool is_on_device)
{
    const struct allocation *allocation = find(address);
    if (!size)
        return true;
    return allocation ? (const char *)address + size <= allocation->start + allocation->size
                      : address && !is_on_device;
}

hipError_t hipMemPrefetchAsync(const void *address, size_t size, int, hipStream_t stream)
{
    return hipStreamQuery(stream) ?: require(fits(address, size, true), hipErrorInvalidValue);
}

hipError_t hipMemAdvise(const void *address, size_t size, hipMemoryAdvise, int)
{
    return require(fits(address, size, true), hipErrorInvalidValue);
}

hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind kind)
{
    bool is_within_device = kind == hipMemcpyDeviceToDevice;
    if (!fits(to, size, is_within_device || kind == hipMemcpyHostToDevice) ||
        !fits(from, size, is_within_device || kind == hipMemcpyDeviceToHost))
        return status(hipErrorInvalidValue);
    memmove(to, from, size);
    return hipSuccess;
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream)
{
    return hipStreamQuery(stream) ?: hipMemcpy(to, from, size, kind);
}

hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind,
                               hipStream_t stream)
{
    return hipMemcpyAsync(to, from, size, kind, stream);
}

hipError_t hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t height, hipMemcpyKind kind)
{
    hipError_t error = require(width <= to_pitch && width <= from_pitch, hipErrorInvalidPitchValue);
    for (size_t row = 0; row < height && !error; row++)
        error = hipMemcpy((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width, kind);
    return error;
}

hipError_t hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                            size_t height, hipMemcpyKind kind, hipStream_t stream)
{
    return hipStreamQuery(stream) ?: hipMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
}

hipError_t hipMemset(void *to, int byte, size_t size)
{
    if (!fits(to, size, true))
        return status(hipErrorInvalidValue);
    memset(to, byte, size);
    return hipSuccess;
}

hipError_t hipMemsetAsync(void *to, int byte, size_t size, hipStream_t stream)
{
    return hipStreamQuery(stream) ?: hipMemset(to, byte, size);
}

hipError_t hipMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height)
{
    hipError_t error = require(width <= pitch, hipErrorInvalidValue);
    for (size_t row = 0; row < height && !error; row++)
        error = hipMemset((char *)to + row * pitch, byte, width);
    return error;
}
