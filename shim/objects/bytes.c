#include "objects/bytes.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct bytes bytes_map(const char *path)
{
    struct stat status;
    /* Opening a named pipe would wake its writer. */
    int fd = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return (struct bytes){0};
    void *data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    return data == MAP_FAILED ? (struct bytes){0} : (struct bytes){data, (size_t)status.st_size};
}

void bytes_unmap(struct bytes bytes)
{
    if (bytes.size)
        munmap((void *)bytes.data, bytes.size);
}

bool bytes_start_with(struct bytes bytes, const char *magic)
{
    return bytes.size >= strlen(magic) && memcmp(bytes.data, magic, strlen(magic)) == 0;
}
