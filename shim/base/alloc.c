#include "base/alloc.h"

#include "base/message.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct block {
    struct block *older;
    max_align_t data[];
};

/* Most requests are for a few bytes, and share a block. A sanitizer has to see each of them. */
enum {
#ifdef SEPARATE_ALLOCATIONS
    SHARING_LIMIT = 1,
#else
    SHARING_LIMIT = 256,
#endif
    SHARED_BLOCK_SIZE = 2048,
};

static _Thread_local struct block *newest;
static _Thread_local char *spare;
static _Thread_local size_t spare_size;

static void *new_block(size_t size)
{
    struct block *block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (!block)
        fail(EXIT_NO_MEMORY, "out of memory");
    block->older = newest;
    newest = block;
    return block->data;
}

void *alloc(size_t size)
{
    if (size >= SHARING_LIMIT)
        return new_block(size);
    size = roundup(size ? size : 1, _Alignof(max_align_t));
    if (size > spare_size) {
        spare = new_block(SHARED_BLOCK_SIZE);
        spare_size = SHARED_BLOCK_SIZE;
    }
    spare_size -= size;
    return spare + spare_size;
}

void *alloc_reserve(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity)
        return items;
    size_t wanted = needed > 2 * *capacity + 8 ? needed : 2 * *capacity + 8;
    void *larger = alloc(wanted * size);
    if (items)
        memcpy(larger, items, *capacity * size);
    *capacity = wanted;
    return larger;
}

void *alloc_mark(void)
{
    spare_size = 0;
    return newest;
}

void alloc_release(void *mark)
{
    spare_size = 0;
    while (newest != mark) {
        struct block *older = newest->older;
        free(newest);
        newest = older;
    }
}
