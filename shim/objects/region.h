/* A part of a file that is read piece by piece, so that a large archive needs no address space for all of it.
 * A region can also be a block of memory. */
#ifndef HIPSHIM_OBJECTS_REGION_H
#define HIPSHIM_OBJECTS_REGION_H

#include "objects/bytes.h"

struct region {
    const char *data; /* NULL if it is in the file */
    int fd;
    uint64_t offset; /* in the file */
    uint64_t size;
};

struct region region_of(struct bytes bytes);

/* Both return false and set errno on failure. A scratch region is writable: memory if it is small, and
 * otherwise a nameless file in TMPDIR. */
bool region_open(const char *path, struct region *region);
bool region_open_scratch(uint64_t size, struct region *region);

/* Only for what the two functions above have opened. Mappings stay valid if the region is in a file. */
void region_close(struct region region);

/* False unless WHOLE has SIZE bytes at OFFSET. */
bool region_slice(struct region whole, uint64_t offset, uint64_t size, struct region *part);

/* Copies up to SIZE bytes at OFFSET into BUFFER, and returns those that were there. */
struct bytes region_read(struct region region, uint64_t offset, void *buffer, size_t size);

/* DATA must fit. Returns false and sets errno on failure. */
bool region_write(struct region region, uint64_t offset, struct bytes data);

/* On failure the data is NULL, and errno is set. */
struct bytes region_map(struct region region);
void region_unmap(struct region region, struct bytes mapped);

#endif
