/* The format of a cache file:
 *
 * DIGEST-OF-THE-REST EXPIRY \0 (IDENTITY PATH \0)... \0 ANSWER
 *
 * It is written in place, so no temporary file can be left behind. The digest reveals a partial write. */
#include "store/facts.h"

#include "base/digest.h"
#include "base/version.h"
#include "store/attached.h"
#include "store/cache.h"
#include "store/user_dirs.h"

#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    FACT_SIZE_LIMIT = 1 << 20,
    EXPIRY_SECONDS = 60,
};

/* Part of every key. Change it when the same query would now give another result. */
#define FACT_FORMAT "3"

struct fact fact_named(const struct strings *env, const char *name)
{
    struct fact fact = {.env = env};
    fact.key.data = alloc_reserve(NULL, &fact.key.capacity, 256, 1);
    fact_key(&fact, HIPSHIM_VERSION "/" FACT_FORMAT);
    fact_key(&fact, name);
    return fact;
}

void fact_key(struct fact *fact, const char *text)
{
    buffer_add(&fact->key, text ? "=" : "-", 1);
    if (text)
        buffer_add(&fact->key, text, strlen(text) + 1);
}

void fact_start_asking(struct fact *fact)
{
    clock_gettime(CLOCK_REALTIME, &fact->asked_at);
}

static void add_source(struct fact *fact, const char *path)
{
    buffer_add_text(&fact->sources, file_identity(path));
    buffer_add(&fact->sources, path, strlen(path) + 1);
    fact->is_outdated |= changed_since(path, fact->asked_at);
}

void fact_depends_on(struct fact *fact, const char *path)
{
    if (!path)
        return;
    add_source(fact, path);
    /* An upgrade replaces the real file behind an attached tool, and leaves the shim as it is. */
    const char *real = unshimmed_file(path);
    if (real != path)
        add_source(fact, real);
}

const char *fact_parse(const char *data, size_t size)
{
    if (size <= DIGEST_LENGTH ||
        memcmp(data, digest(data + DIGEST_LENGTH, size - DIGEST_LENGTH), DIGEST_LENGTH) != 0)
        return NULL;
    const char *at = data + DIGEST_LENGTH, *end = data + size;
    long long expiry = strtoll(at, NULL, 10);
    if (expiry && expiry < time(NULL))
        return NULL;
    for (at += strlen(at) + 1; at < end && *at; at += strlen(at) + 1)
        if (strlen(at) <= DIGEST_LENGTH || memcmp(at, file_identity(at + DIGEST_LENGTH), DIGEST_LENGTH) != 0)
            return NULL;
    return at < end ? at + 1 : NULL;
}

static const char *file_name(const struct fact *fact, bool with_variant)
{
    const char *name = digest(fact->key.data, fact->key.size);
    return with_variant ? format("%s-%s", name, digest(fact->variant, strlen(fact->variant))) : name;
}

static const char *load_file(const struct fact *fact, const char *name)
{
    const char *top = user_cache_dir(fact->env);
    int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    int fd = top ? open(path_join(path_join(top, CACHE_FACTS), name), flags) : -1;
    if (fd < 0)
        return NULL;
    struct stat status;
    struct buffer content = {0};
    bool usable = fstat(fd, &status) == 0 && is_trusted(&status) && read_all(fd, FACT_SIZE_LIMIT, &content);
    close(fd);
    return usable ? fact_parse(content.data, content.size) : NULL;
}

const char *fact_load(const struct fact *fact)
{
    const char *answer = load_file(fact, file_name(fact, false));
    return answer || !fact->variant ? answer : load_file(fact, file_name(fact, true));
}

/* Each query locks its own byte of one file. The wait is bounded, since the holder may be suspended. */
int fact_lock(const struct fact *fact, int seconds)
{
    const char *dir = cache_dir(fact->env, CACHE_FACTS);
    int flags = O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    int fd = dir ? above_stdio(open(path_join(dir, "lock"), flags, 0600)) : -1;
    off_t byte = (off_t)(strtoull(file_name(fact, false), NULL, 16) >> 33);
    if (fd >= 0)
        lock_byte(fd, byte, seconds);
    return fd;
}

void fact_store(const struct fact *fact, const char *answer)
{
    const char *dir = cache_dir(fact->env, CACHE_FACTS);
    if (!dir || fact->is_outdated)
        return;
    struct buffer body = {0}, content = {0};
    buffer_printf(&body, "%lld", fact->expires_soon ? (long long)time(NULL) + EXPIRY_SECONDS : 0);
    buffer_add(&body, "", 1);
    buffer_add(&body, fact->sources.data, fact->sources.size);
    buffer_add(&body, "", 1);
    buffer_add_text(&body, answer);
    buffer_add_text(&content, digest(body.data, body.size));
    buffer_add(&content, body.data, body.size);

    const char *path = path_join(dir, file_name(fact, fact->depends_on_variant));
    unlink(path_join(dir, file_name(fact, false))); /* it would hide an answer under the variant */
    unlink(path);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd >= 0) {
        write_quietly(fd, content.data, content.size);
        close(fd);
    }
}
