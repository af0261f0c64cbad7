#include "objects/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utlist.h>

enum {
    FAULT_AROUND = 64 << 10, /* what the kernel maps when one byte is read */
};

struct mapping {
    struct bytes bytes;
    size_t passed;
    struct mapping *next;
};

/* The mappings that are too large to stay resident, newest first. */
static _Thread_local struct mapping *large_mappings;

static char *map(int fd, uint64_t offset, size_t size, int protection, int flags)
{
    char *data = mmap(NULL, size, protection, flags, fd, (off_t)offset);
    if (data == MAP_FAILED)
        return NULL;
    struct mapping *mapping = size > BYTES_RESIDENT_LIMIT ? calloc(1, sizeof *mapping) : NULL;
    if (mapping) {
        mapping->bytes = (struct bytes){data, size};
        LL_PREPEND(large_mappings, mapping);
    }
    return data;
}

static struct mapping *mapping_of(const char *data)
{
    struct mapping *mapping = large_mappings;
    while (mapping && (uintptr_t)data - (uintptr_t)mapping->bytes.data >= mapping->bytes.size)
        mapping = mapping->next;
    return mapping;
}

int open_regular_file(const char *path, uint64_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return -1;
    *size = (uint64_t)status.st_size;
    errno = EINVAL;
    /* Opening a named pipe would wake its writer. */
    return S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
}

int open_scratch_file(void)
{
    const char *dir = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/hipshim-XXXXXX", dir && *dir ? dir : P_tmpdir);
    int fd = mkostemp(path, O_CLOEXEC);
    if (fd >= 0)
        unlink(path);
    return fd;
}

struct bytes bytes_map_part(int fd, uint64_t offset, size_t size)
{
    size_t lead = offset % (size_t)getpagesize(); /* a mapping starts at a page boundary */
    const char *data = map(fd, offset - lead, lead + size, PROT_READ, MAP_PRIVATE);
    return data ? (struct bytes){data + lead, size} : (struct bytes){0};
}

struct bytes bytes_map(const char *path)
{
    uint64_t size;
    int fd = open_regular_file(path, &size);
    if (fd < 0)
        return (struct bytes){0};
    struct bytes content = bytes_map_part(fd, 0, size);
    close(fd);
    return content;
}

char *bytes_map_scratch(size_t size)
{
    if (size <= BYTES_RESIDENT_LIMIT)
        return map(-1, 0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
    int fd = open_scratch_file();
    if (fd < 0)
        return NULL;
    /* Reserve the space first: if the disk filled up under the mapping, SIGBUS would end the process. */
    errno = posix_fallocate(fd, 0, (off_t)size);
    char *data = errno ? NULL : map(fd, 0, size, PROT_READ | PROT_WRITE, MAP_SHARED);
    close(fd);
    return data;
}

void bytes_unmap(struct bytes bytes)
{
    if (!bytes.size)
        return;
    struct mapping *mapping = mapping_of(bytes.data);
    if (mapping)
        LL_DELETE(large_mappings, mapping);
    free(mapping);
    size_t lead = (uintptr_t)bytes.data % (size_t)getpagesize();
    munmap((void *)(bytes.data - lead), lead + bytes.size);
}

void bytes_passed(struct bytes part)
{
    struct mapping *mapping = mapping_of(part.data);
    if (!mapping)
        return;
    mapping->passed += part.size + FAULT_AROUND;
    if (mapping->passed > BYTES_RESIDENT_LIMIT) {
        madvise((void *)mapping->bytes.data, mapping->bytes.size, MADV_DONTNEED);
        mapping->passed = 0;
    }
}

bool bytes_start_with(struct bytes bytes, const char *magic)
{
    return bytes.size >= strlen(magic) && memcmp(bytes.data, magic, strlen(magic)) == 0;
}

const char *bytes_find(struct bytes bytes, const char *text)
{
    size_t length = strlen(text), reach = BYTES_STEP + length;
    for (struct bytes rest = bytes; rest.size; rest = bytes_from(rest, BYTES_STEP)) {
        const char *found = memmem(rest.data, rest.size < reach ? rest.size : reach, text, length);
        if (found)
            return found;
        bytes_passed((struct bytes){rest.data, BYTES_STEP});
    }
    return NULL;
}

bool bytes_slice(struct bytes whole, uint64_t offset, uint64_t size, struct bytes *part)
{
    bool fits = whole.data && offset <= whole.size && size <= whole.size - offset;
    *part = fits ? (struct bytes){whole.data + offset, size} : (struct bytes){0};
    return fits;
}

struct bytes bytes_from(struct bytes whole, uint64_t offset)
{
    return offset < whole.size ? (struct bytes){whole.data + offset, whole.size - offset} : (struct bytes){0};
}

uint64_t bytes_number(struct bytes whole, uint64_t offset, size_t width)
{
    struct bytes field;
    if (!bytes_slice(whole, offset, width, &field))
        return UINT64_MAX;
    uint64_t number = 0;
    while (width--)
        number = number << 8 | (unsigned char)field.data[width];
    return number;
}

bool bytes_have_any(struct bytes content, const char *const *texts)
{
    for (; *texts; texts++)
        if (bytes_find(content, *texts))
            return true;
    return false;
}
