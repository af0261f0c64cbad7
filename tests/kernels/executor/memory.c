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
        tfind(&(struct allocation){address, address + 1, NULL}, &allocations, compare_ranges);
    return found ? *found : NULL;
}

void *executor_allocate(size_t size)
{
    void *bytes;
    size += !size;
    if (posix_memalign(&bytes, ALIGNMENT, size))
        return NULL;
    memset(bytes, UNWRITTEN_BYTE, size);
    struct allocation *allocation = zeroed(sizeof *allocation);
    *allocation = (struct allocation){(uintptr_t)bytes, (uintptr_t)bytes + size, bytes};
    tsearch(allocation, &allocations, compare_ranges);
    return bytes;
}

void executor_free(void *memory)
{
    struct allocation *allocation = allocation_at((uintptr_t)memory);
    if (!allocation)
        return;
    tdelete(allocation, &allocations, compare_ranges);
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
