#include "base/digest.h"

#include "base/alloc.h"

#include <stdint.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

char *digest(const void *data, size_t size)
{
    uint64_t hash = XXH64(data, size, 0);
    char *hex = alloc(DIGEST_LENGTH + 1);
    for (int i = 0; i < DIGEST_LENGTH; i++, hash >>= 4)
        hex[i] = "0123456789abcdef"[hash & 15];
    return hex;
}

char *file_identity(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return digest("", 0);
    int64_t marks[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return digest(marks, sizeof marks);
}
