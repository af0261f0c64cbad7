/* A file's content, mapped rather than read. */
#ifndef HIPSHIM_OBJECTS_BYTES_H
#define HIPSHIM_OBJECTS_BYTES_H

#include <stdbool.h>
#include <stddef.h>

struct bytes {
    const char *data;
    size_t size;
};

/* Empty unless PATH is a regular file that can be read. */
struct bytes bytes_map(const char *path);
void bytes_unmap(struct bytes bytes);

bool bytes_start_with(struct bytes bytes, const char *magic);

#endif
