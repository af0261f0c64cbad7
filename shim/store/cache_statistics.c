#include "store/cache_statistics.h"

#include "store/cache.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LARGEST_FILE = 256
};

struct cache_statistics cache_statistics_add(const struct strings *env, struct cache_statistics more)
{
    const char *top = cache_dir(env, "");
    int flags = O_RDWR | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    int fd = top ? above_stdio(open(path_join(top, CACHE_STATISTICS_FILE), flags, 0600)) : -1;
    if (fd < 0)
        return (struct cache_statistics){0};
    lock_byte(fd, 0, 1);
    struct buffer old = {0}, new = {0};
    char *rest = read_all(fd, LARGEST_FILE, &old) ? old.data : text_copy("", 0);
    long long *counters[] = {&more.hits, &more.misses, &more.made, &more.saved_ms, &more.growth};
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        if (__builtin_add_overflow(*counters[i], strtoll(rest, &rest, 10), counters[i]) || *counters[i] < 0)
            *counters[i] = 0;
        buffer_printf(&new, "%-20lld\n", *counters[i]);
    }
    if (lseek(fd, 0, SEEK_SET) == 0 && (old.size <= new.size || ftruncate(fd, 0) == 0))
        write_quietly(fd, new.data, new.size);
    close(fd);
    return more;
}
