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

/* Expands PACKED to exactly SIZE bytes of scratch memory, after a gap of GAP zero bytes. *PLAIN includes the
 * gap, and is for bytes_unmap(). *PACKED shrinks to the bytes that were read.
 * Returns NULL, or a message in which WHAT names the data, such as "a compressed offload bundle". */
const char *expand_to_scratch(const char *what, enum packing packing, struct bytes *packed, size_t gap,
                              uint64_t size, struct bytes *plain);

#endif
