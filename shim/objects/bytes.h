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

/* SIZE bytes at any OFFSET of a file. On failure the data is NULL, and errno is set. */
struct bytes bytes_map_part(int fd, uint64_t offset, size_t size);

/* Scratch space above this size is a file, and larger mappings give their pages back. */
enum {
    BYTES_RESIDENT_LIMIT = 4 << 20
};

/* Writable memory. A large block is backed by a nameless file in TMPDIR, so that it need not stay resident.
 * Returns NULL and sets errno on failure. */
char *bytes_map_scratch(size_t size);

/* Each returns a descriptor, or -1 and sets errno. The scratch file is in TMPDIR and has no name. */
int open_regular_file(const char *path, uint64_t *size);
int open_scratch_file(void);

void bytes_unmap(struct bytes bytes);

/* How much of a mapping to read between calls of bytes_passed(). */
enum {
    BYTES_STEP = 1 << 20
};

/* Reports that PART has been read. Every few megabytes, a large mapping then drops its resident pages, which
 * the kernel reads again if they are needed. Other memory is left alone. */
void bytes_passed(struct bytes part);

bool bytes_start_with(struct bytes bytes, const char *magic);

/* The first place where TEXT occurs, or NULL. A large mapping does not stay resident. */
const char *bytes_find(struct bytes bytes, const char *text);

/* TEXTS ends in NULL. */
bool bytes_have_any(struct bytes content, const char *const *texts);

/* False unless WHOLE has SIZE bytes at OFFSET. */
bool bytes_slice(struct bytes whole, uint64_t offset, uint64_t size, struct bytes *part);

/* What follows OFFSET, if anything. */
struct bytes bytes_from(struct bytes whole, uint64_t offset);

/* The little-endian number of WIDTH bytes at OFFSET; past the end it is UINT64_MAX, which is no
 * valid offset or size. */
uint64_t bytes_number(struct bytes whole, uint64_t offset, size_t width);

#endif
