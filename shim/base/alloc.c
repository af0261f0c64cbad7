#include "base/alloc.h"

#include "base/message.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct block {
    struct block *older;
    max_align_t data[];
};

static _Thread_local struct block *newest;

void *alloc(size_t size)
{
    struct block *block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (!block)
        fail(EXIT_NO_MEMORY, "out of memory");
    block->older = newest;
    newest = block;
    return block->data;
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
    return newest;
}

void alloc_release(void *mark)
{
    while (newest != mark) {
        struct block *older = newest->older;
        free(newest);
        newest = older;
    }
}
