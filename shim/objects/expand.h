/* Decompression in steps, so that neither the input nor the output need stay resident. */
#ifndef HIPSHIM_OBJECTS_EXPAND_H
#define HIPSHIM_OBJECTS_EXPAND_H

#include "objects/bytes.h"

enum packing {
    PACKING_NONE,
    PACKING_DEFLATE,
    PACKING_ZLIB,
    PACKING_ZSTD,
};

struct expansion {
    size_t read, written;
    bool is_complete; /* the stream came to its proper end */
};

/* Whether IN is long enough to give SIZE bytes at all: a damaged size must not fill the disk. */
bool can_expand_to(enum packing packing, struct bytes in, uint64_t size);

/* Goes on until the stream ends or is damaged, or OUT is full. */
struct expansion expand(enum packing packing, struct bytes in, char *out, size_t size);

#endif
