/* A cache file: DIGEST-OF-THE-REST EXPIRY \0 (IDENTITY PATH \0)... \0 ANSWER
 * It is written in place. The digest exposes a torn one, and no temporary file can be left behind. */
#include "store/facts.h"

#include "base/digest.h"
#include "base/environment.h"
#include "base/version.h"
#include "store/cache.h"

#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    FACT_SIZE_LIMIT = 1 << 20,
    DOUBT_SECONDS = 60
};

struct fact fact_named(const struct strings *env, const char *name)
{
    struct fact fact = {.env = env};
    fact.key.data = alloc_reserve(NULL, &fact.key.capacity, 256, 1);
    fact_key(&fact, HIPSHIM_VERSION);
    fact_key(&fact, name);
    return fact;
}

void fact_key(struct fact *fact, const char *text)
{
    buffer_add(&fact->key, text ? "=" : "-", 1);
    if (text)
        buffer_add(&fact->key, text, strlen(text) + 1);
}

void fact_depends_on(struct fact *fact, const char *path)
{
    if (!path)
        return;
    buffer_add_text(&fact->sources, file_identity(path));
    buffer_add(&fact->sources, path, strlen(path) + 1);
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

static const char *file_name(const struct fact *fact)
{
    return digest(fact->key.data, fact->key.size);
}

const char *fact_load(const struct fact *fact)
{
    const char *top = env_xdg_dir(fact->env, "XDG_CACHE_HOME", ".cache");
    int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    int fd = top ? open(path_join(path_join(top, "facts"), file_name(fact)), flags) : -1;
    if (fd < 0)
        return NULL;
    struct stat status;
    struct buffer content = {0};
    bool usable = fstat(fd, &status) == 0 && is_trusted(&status) && read_all(fd, FACT_SIZE_LIMIT, &content);
    close(fd);
    return usable ? fact_parse(content.data, content.size) : NULL;
}

const char *fact_store(const struct fact *fact, const char *answer)
{
    const char *dir = cache_dir(fact->env, "facts");
    if (!dir)
        return answer;
    struct buffer body = {0}, content = {0};
    buffer_printf(&body, "%lld", fact->doubtful ? (long long)time(NULL) + DOUBT_SECONDS : 0);
    buffer_add(&body, "", 1);
    buffer_add(&body, fact->sources.data, fact->sources.size);
    buffer_add(&body, "", 1);
    buffer_add_text(&body, answer);
    buffer_add_text(&content, digest(body.data, body.size));
    buffer_add(&content, body.data, body.size);

    const char *path = path_join(dir, file_name(fact));
    unlink(path);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd >= 0) {
        write_quietly(fd, content.data, content.size);
        close(fd);
    }
    return answer;
}
