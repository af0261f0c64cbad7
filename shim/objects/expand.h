/* Decompression in steps, so that neither the input nor the output need stay resident. */
#ifndef HIPSHIM_OBJECTS_EXPAND_H
#define HIPSHIM_OBJECTS_EXPAND_H

#include "objects/bytes.h"

enum packing {
    PACKING_ZLIB,
    PACKING_ZSTD,
};

/* Expands PACKED to exactly SIZE bytes of scratch memory, after a gap of GAP zero bytes. *PLAIN includes the
 * gap, and is for bytes_unmap(). *PACKED shrinks to the bytes that were read.
 * Returns NULL, or a message in which WHAT names the data, such as "a compressed offload bundle". */
const char *expand_to_scratch(const char *what, enum packing packing, struct bytes *packed, size_t gap,
                              uint64_t size, struct bytes *plain);

#endif
