#include "objects/region.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/param.h>
#include <unistd.h>

struct region region_of(struct bytes bytes)
{
    return (struct region){.data = bytes.data ? bytes.data : "", .size = bytes.size};
}

bool region_open(const char *path, struct region *region)
{
    *region = (struct region){0};
    region->fd = open_regular_file(path, &region->size);
    return region->fd >= 0;
}

bool region_open_scratch(uint64_t size, struct region *region)
{
    *region = (struct region){.size = size};
    if (size > BYTES_RESIDENT_LIMIT)
        region->fd = open_scratch_file();
    else
        region->data = size ? bytes_map_scratch(size) : "";
    return size > BYTES_RESIDENT_LIMIT ? region->fd >= 0 : region->data != NULL;
}

void region_close(struct region region)
{
    if (region.data)
        bytes_unmap((struct bytes){region.data, region.size});
    else
        close(region.fd);
}

bool region_slice(struct region whole, uint64_t offset, uint64_t size, struct region *part)
{
    if (offset > whole.size || size > whole.size - offset)
        return false;
    *part = (struct region){whole.data ? whole.data + offset : NULL, whole.fd, whole.offset + offset, size};
    return true;
}

struct bytes region_read(struct region region, uint64_t offset, void *buffer, size_t size)
{
    if (offset >= region.size)
        return (struct bytes){buffer, 0};
    size = MIN(size, region.size - offset);
    if (region.data)
        return (struct bytes){memcpy(buffer, region.data + offset, size), size};
    ssize_t count = pread(region.fd, buffer, size, (off_t)(region.offset + offset));
    return (struct bytes){buffer, count > 0 ? (size_t)count : 0};
}

bool region_write(struct region region, uint64_t offset, struct bytes data)
{
    if (region.data) {
        memcpy((char *)region.data + offset, data.data, data.size);
        return true;
    }
    errno = ENOSPC; /* a short write sets none */
    return lseek(region.fd, (off_t)(region.offset + offset), SEEK_SET) >= 0 &&
           write_quietly(region.fd, data.data, data.size) == (ssize_t)data.size;
}

struct bytes region_map(struct region region)
{
    if (region.data || !region.size)
        return (struct bytes){region.data ? region.data : "", region.size};
    return bytes_map_part(region.fd, region.offset, region.size);
}

void region_unmap(struct region region, struct bytes mapped)
{
    if (!region.data)
        bytes_unmap(mapped);
}
