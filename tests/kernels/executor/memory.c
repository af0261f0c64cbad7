/* Addresses. A global one is the host's own. Shared and private ones are 32-bit offsets, which a flat pointer
 * marks in its high half, as on the GPU. */
#include <inttypes.h>
#include <search.h>

#include "wave.h"

#define ALIGNMENT 256
#define NULL_OFFSET UINT32_MAX

struct allocation {
    uintptr_t start, end;
    unsigned char *bytes;
    bool is_callers;
};

static void *allocations;

/* Ranges that overlap are equal. */
static int compare_ranges(const void *left, const void *right)
{
    const struct allocation *a = left, *b = right;
    return a->end <= b->start ? -1 : a->start >= b->end;
}

static struct allocation *allocation_at(uintptr_t address)
{
    struct allocation **found =
        tfind(&(struct allocation){.start = address, .end = address + 1}, &allocations, compare_ranges);
    return found ? *found : NULL;
}

static void add_allocation(void *bytes, size_t size, bool is_callers)
{
    struct allocation *allocation = zeroed(sizeof *allocation);
    *allocation = (struct allocation){(uintptr_t)bytes, (uintptr_t)bytes + size, bytes, is_callers};
    tsearch(allocation, &allocations, compare_ranges);
}

void executor_share(void *memory, size_t size)
{
    add_allocation(memory, size, true);
}

void *executor_allocate(size_t size)
{
    void *bytes;
    size += !size;
    if (posix_memalign(&bytes, ALIGNMENT, size))
        return NULL;
    memset(bytes, UNWRITTEN_BYTE, size);
    add_allocation(bytes, size, false);
    return bytes;
}

void executor_free(void *memory)
{
    struct allocation *allocation = allocation_at((uintptr_t)memory);
    if (!allocation)
        return;
    tdelete(allocation, &allocations, compare_ranges);
    if (!allocation->is_callers)
        free(allocation->bytes);
    free(allocation);
}

static bool has_offsets(unsigned space)
{
    return space == SPACE_SHARED || space == SPACE_PRIVATE;
}

/* No address of the host has these bits. */
static uint64_t aperture_of(unsigned space)
{
    return (uint64_t)space << 60;
}

bool is_in_space(uint64_t flat, unsigned space)
{
    return flat >> 32 == aperture_of(space) >> 32;
}

uint64_t flat_address(uint64_t address, unsigned space)
{
    return !has_offsets(space) ? address : address == NULL_OFFSET ? 0 : aperture_of(space) | address;
}

uint64_t address_in_space(uint64_t flat, unsigned space)
{
    return !has_offsets(space) ? flat : flat ? (uint32_t)flat : NULL_OFFSET;
}

size_t reserve_private(struct frame *frame, size_t size, size_t alignment)
{
    size_t start = (frame->private_used + alignment - 1) / alignment * alignment;
    if (start + size > PRIVATE_SIZE)
        fail("unsupported: a stack of more than %d bytes", PRIVATE_SIZE);
    frame->private_used = start + size;
    return start;
}

unsigned char *memory_at(const struct wave *wave, unsigned lane, uint64_t flat, size_t size)
{
    size_t offset = (uint32_t)flat;
    if (is_in_space(flat, SPACE_SHARED)) {
        if (size > wave->group->shared_size || offset > wave->group->shared_size - size)
            fail("bad address: %zu bytes at %zu of shared memory", size, offset);
        return wave->group->shared + offset;
    }
    if (is_in_space(flat, SPACE_PRIVATE)) {
        if (size > wave->frame->private_used || offset > wave->frame->private_used - size)
            fail("bad address: %zu bytes at %zu of private memory", size, offset);
        return wave->private_memory + (size_t)lane * PRIVATE_SIZE + offset;
    }
    const struct allocation *allocation = allocation_at(flat);
    if (!allocation || size > allocation->end - flat)
        fail("bad address: %zu bytes at 0x%" PRIx64, size, flat);
    return allocation->bytes + (flat - allocation->start);
}
