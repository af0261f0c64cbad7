/* An entry is one file: a digest of the rest, the key and the last words, each with a NUL, and the output. It
 * is written in place and checked when read, so one that is half written or damaged is a miss. */
#include "wrapper/fast/code_cache.h"

#include "base/digest.h"
#include "base/files.h"
#include "config/settings.h"
#include "objects/bytes.h"
#include "rules/built_in.h"
#include "store/cache.h"
#include "store/cache_trim.h"
#include "wrapper/fast/pass_file.h"

#define FORMAT_NAME "hipshim code 1"

/* These choose the libraries and programs that a job runs, or how it packs its result. */
#define DECIDING_VARIABLES                                                                                   \
    "LD_LIBRARY_PATH=* COMPILER_PATH=* CCC_* LLVM_* LLD_* OFFLOAD_* COMPRESSED_BUNDLE_*"

enum {
    LARGEST_ENTRY = 1 << 30
};

static bool add_file(struct buffer *key, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    struct bytes content = bytes_map(path);
    buffer_printf(key, " <%zu %s>", content.size, digest(content.data ? content.data : "", content.size));
    bytes_unmap(content);
    return true;
}

static void add_word(struct buffer *key, const char *word, const char *temp_dir)
{
    const char *temporary = strstr(word, temp_dir);
    int length = (int)(temporary ? (size_t)(temporary - word) : strlen(word));
    buffer_printf(key, "\n%d %.*s", length, length, word);
    for (const char *name = word; name; name = strchr(name, '=') ? strchr(name, '=') + 1 : NULL)
        if (add_file(key, name))
            break;
}

struct buffer code_key(const struct job_run *job, const struct strings *words)
{
    struct buffer key = {0};
    buffer_printf(&key, FORMAT_NAME " %s %s", job->argv.items[0], pass_toolchain(&job->argv));
    for_each_string (entry, job->env)
        if (matches_any(entry, DECIDING_VARIABLES))
            buffer_printf(&key, "\n%s", entry);
    const char *temp_dir = dir_name(job->scratch);
    for (size_t i = 1; i < words->count; i++)
        add_word(&key, words->items[i], temp_dir);
    return key;
}

static const char *entry_path(const struct strings *env, const struct buffer *key)
{
    const char *dir = cache_dir(env, CACHE_CODE);
    return dir ? path_join(dir, digest(key->data, key->size)) : NULL;
}

bool code_cache_load(const struct strings *env, const struct buffer *key, struct cached_code *into)
{
    const char *path = entry_path(env, key);
    struct buffer entry = {0};
    size_t head = DIGEST_LENGTH + key->size + 1;
    if (!path || !can_be_replaced(path) || !read_file(path, LARGEST_ENTRY, &entry) || entry.size <= head ||
        !after_prefix(entry.data, digest(entry.data + DIGEST_LENGTH, entry.size - DIGEST_LENGTH)) ||
        memcmp(entry.data + DIGEST_LENGTH, key->data, key->size + 1) != 0)
        return false;
    into->last_words = entry.data + head;
    head += strlen(into->last_words) + 1;
    if (head > entry.size)
        return false;
    into->output = (struct buffer){.data = entry.data + head, .size = entry.size - head};
    cache_mark_used(path);
    return true;
}

void code_cache_store(const struct strings *env, const struct buffer *key, const char *last_words,
                      const char *output)
{
    const char *path = entry_path(env, key);
    struct buffer entry = {0};
    buffer_printf(&entry, "%*s", DIGEST_LENGTH, "");
    buffer_add(&entry, key->data, key->size + 1);
    buffer_add(&entry, last_words, strlen(last_words) + 1);
    if (!path || !can_be_replaced(path) || !read_file(output, LARGEST_ENTRY / 2, &entry))
        return;
    memcpy(entry.data, digest(entry.data + DIGEST_LENGTH, entry.size - DIGEST_LENGTH), DIGEST_LENGTH);
    write_whole_file(path, entry.data, entry.size);
    cache_note_growth(entry.size);
    cache_trim_if_grown(env, settings_load(&built_in_rules, env)->cache_size);
}
