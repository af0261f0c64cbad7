/* A file's content, mapped rather than read. */
#ifndef HIPSHIM_OBJECTS_BYTES_H
#define HIPSHIM_OBJECTS_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct bytes {
    const char *data;
    size_t size;
};

/* Empty unless PATH is a regular file that can be read. */
struct bytes bytes_map(const char *path);

/* Writable room. Much of it is a nameless file in TMPDIR, so that it need not be resident. NULL sets errno.
 */
char *bytes_map_scratch(size_t size);

void bytes_unmap(struct bytes bytes);

/* How much of a mapping to go through between calls of bytes_passed(). */
enum {
    BYTES_STEP = 1 << 20
};

/* Says that PART has been gone through. A mapping gives its pages back every few megabytes of that, and
 * reads them again if need be. Other memory is left alone. */
void bytes_passed(struct bytes part);

bool bytes_start_with(struct bytes bytes, const char *magic);

/* The first place where TEXT occurs, or NULL. A large mapping does not stay resident. */
const char *bytes_find(struct bytes bytes, const char *text);

/* False unless WHOLE has SIZE bytes at OFFSET. */
bool bytes_slice(struct bytes whole, uint64_t offset, uint64_t size, struct bytes *part);

/* What follows OFFSET, if anything. */
struct bytes bytes_from(struct bytes whole, uint64_t offset);

/* The little-endian number of WIDTH bytes at OFFSET; UINT64_MAX, which fits nowhere, past the end. */
uint64_t bytes_number(struct bytes whole, uint64_t offset, size_t width);

#endif
