#include "store/cache_trim.h"

#include "base/hashtable.h"
#include "store/cache.h"

#include <ctype.h>
#include <fcntl.h>
#include <sys/param.h>
#include <unistd.h>

/* The number of bytes that all shims of a user have added since the cache was last trimmed. */
#define GROWTH_FILE "growth"

enum {
    BLOCK_SIZE = 512,
    /* A shim that has just written a file may not have started its tool yet. */
    GRACE_SECONDS = 10,
    TRIMS_PER_FULL_CACHE = 16,
    LARGEST_PROCESS_TEXT = 16 << 20,
};

static const char *const part_folders[CACHE_PART_COUNT] = {CACHE_FILES, CACHE_FACTS, CACHE_CODE,
                                                           CACHE_OVERLAYS};

static void measure(const char *path, struct cache_entry *entry)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    entry->size += (long long)status.st_blocks * BLOCK_SIZE;
    entry->last_used = MAX(entry->last_used, status.st_mtime);
    if (S_ISREG(status.st_mode))
        entry->last_used = MAX(entry->last_used, status.st_atime);
    if (S_ISDIR(status.st_mode))
        for_each_string (name, dir_list(path))
            measure(path_join(path, name), entry);
}

static int by_last_use(const struct cache_entry *a, const struct cache_entry *b)
{
    return (a->last_used > b->last_used) - (a->last_used < b->last_used);
}

static struct cache_entry *entries_before(enum cache_part end, const struct strings *env)
{
    struct cache_entry *entries = NULL;
    const char *top = cache_dir(env, "");
    for (enum cache_part part = 0; top && part < end; part++) {
        const char *dir = path_join(top, part_folders[part]);
        for_each_string (path, link_target(dir) ? (struct strings){0} : dir_glob(dir, "*")) {
            struct cache_entry *entry = alloc(sizeof *entry);
            *entry = (struct cache_entry){.path = path, .part = part};
            void *mark = alloc_mark();
            measure(path, entry);
            alloc_release(mark);
            DL_APPEND(entries, entry);
        }
    }
    DL_SORT(entries, by_last_use);
    return entries;
}

struct cache_entry *cache_entries(const struct strings *env)
{
    return entries_before(CACHE_PART_COUNT, env);
}

long long cache_size(const struct cache_entry *entries)
{
    long long size = 0;
    for (; entries; entries = entries->next)
        size += entries->size;
    return size;
}

/* Adds the entries that TEXT names. One of our response files can name another. */
static void note_named_entries(const struct buffer *text, const char *top, struct string_set **named)
{
    const char *end = text->data + text->size;
    for (const char *at = text->data; text->size && (at = memmem(at, (size_t)(end - at), top, strlen(top)));
         at++) {
        const char *part = at + strlen(top), *name = part + strcspn(part, "/");
        name += *name == '/';
        const char *entry = text_copy(at, (size_t)(name - at) + strcspn(name, "/:;,\"' \n"));
        struct buffer inner = {0};
        if (string_set_add(named, entry) &&
            read_file(path_join(entry, GENERATED_RESPONSE_FILE), LARGEST_PROCESS_TEXT, &inner))
            note_named_entries(&inner, top, named);
    }
}

static struct string_set *entries_in_use(const char *top)
{
    struct string_set *named = NULL;
    for_each_string (process, dir_list("/proc")) {
        struct buffer text = {0};
        if (!isdigit((unsigned char)*process))
            continue;
        read_file(format("/proc/%s/cmdline", process), LARGEST_PROCESS_TEXT, &text);
        read_file(format("/proc/%s/environ", process), LARGEST_PROCESS_TEXT, &text);
        note_named_entries(&text, top, &named);
    }
    return named;
}

static bool remove_entry(const struct cache_entry *entry, bool spares_new_files)
{
    bool is_new_file = entry->part == CACHE_PART_FILES && time(NULL) - entry->last_used < GRACE_SECONDS;
    return !(is_new_file && spares_new_files) && remove_folder(entry->path);
}

void cache_trim(const struct strings *env, long long limit)
{
    const char *top = cache_dir(env, "");
    if (!top)
        return;
    unlink(path_join(top, GROWTH_FILE));
    const struct cache_entry *entry = entries_before(CACHE_PART_OVERLAYS, env);
    long long size = cache_size(entry);
    struct string_set *in_use = entry && size > limit ? entries_in_use(top) : NULL;
    for (; entry && size > limit; entry = entry->next)
        if (!string_set_has(in_use, entry->path) && remove_entry(entry, limit >= 0))
            size -= entry->size;
}

/* Returns the new total, or 0 where there is no cache. A damaged file at worst brings a trim forward. */
static unsigned long long add_growth(const struct strings *env, unsigned long long added)
{
    const char *top = cache_dir(env, "");
    int flags = O_RDWR | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    int fd = top ? above_stdio(open(path_join(top, GROWTH_FILE), flags, 0600)) : -1;
    if (fd < 0)
        return 0;
    lock_byte(fd, 0, 1);
    unsigned long long total = 0;
    total = (pread(fd, &total, sizeof total, 0) == sizeof total ? total : 0) + added;
    write_quietly(fd, &total, sizeof total);
    close(fd);
    return total;
}

void cache_trim_if_grown(const struct strings *env, long long limit)
{
    long long added = cache_take_growth();
    if (added && add_growth(env, added) > (unsigned long long)limit / TRIMS_PER_FULL_CACHE)
        cache_trim(env, limit);
}
