/* The file is a digest of the rest, and then a line for each item, whose first letter says what it is. */
#include "run/fast/manifest.h"

#include "base/digest.h"
#include "base/files.h"
#include "objects/bytes.h"

#include <stdlib.h>

#define MANIFEST_FILE "manifest"

enum {
    LARGEST_FILE = 256 << 20
};

enum item {
    ITEM_FILE = 'F', /* followed by a digest and a path, as the next one is */
    ITEM_PCH = 'H',
    ITEM_USER_FILE = 'U',
    ITEM_ABSENT = 'A',
    ITEM_PRESENT = 'P',
    ITEM_ALTERED_TEXT = 'T',
    ITEM_COST = 'C',
    ITEM_CODE_SIZE = 'S',
};

static const char *content_digest(const char *path)
{
    struct bytes content = bytes_map(path);
    const char *sum = digest(content.data ? content.data : "", content.size);
    bytes_unmap(content);
    return sum;
}

static void add_items(struct buffer *text, enum item item, const struct strings *values)
{
    for_each_string (value, *values)
        buffer_printf(text, "%c%s%s\n", item, item == ITEM_FILE ? content_digest(value) : "", value);
}

bool manifest_write(const struct manifest *manifest)
{
    struct buffer body = {0};
    buffer_printf(&body, "\n%c%lld\n%c%lld\n", ITEM_COST, manifest->cost_ms, ITEM_CODE_SIZE,
                  manifest->code_size);
    add_items(&body, ITEM_FILE, &manifest->files);
    add_items(&body, ITEM_USER_FILE, &manifest->user_files);
    add_items(&body, ITEM_ABSENT, &manifest->absent);
    add_items(&body, ITEM_PRESENT, &manifest->present);
    add_items(&body, ITEM_ALTERED_TEXT, &manifest->altered_text);
    buffer_printf(&body, "%c%s\n", ITEM_PCH, content_digest(path_join(manifest->dir, PCH_FILE)));
    const char *text = format("%s%s", digest(body.data, body.size), body.data);
    return write_whole_file(path_join(manifest->dir, MANIFEST_FILE), text, strlen(text));
}

struct check {
    struct manifest *manifest;
    const struct prefix *prefix;
    struct strings open_digests;
    bool is_unsuitable;
};

static bool check_file(struct check *check, const char *item)
{
    const char *recorded = text_copy(item, DIGEST_LENGTH), *path = item + DIGEST_LENGTH;
    strings_add(&check->manifest->files, path);
    check->is_unsuitable |= strings_has(&check->open_digests, recorded);
    void *mark = alloc_mark();
    struct buffer content = {0};
    bool is_same =
        read_file(path, LARGEST_FILE, &content) && equal(digest(content.data, content.size), recorded);
    for_each_string (guard, check->prefix->open_guards)
        check->is_unsuitable |= is_same && strstr(content.data, guard);
    alloc_release(mark);
    return is_same;
}

static bool check_item(struct check *check, const char *line)
{
    struct manifest *manifest = check->manifest;
    const char *value = line + 1;
    switch (*line) {
    case ITEM_FILE:
        return strlen(value) > DIGEST_LENGTH && check_file(check, value);
    case ITEM_PCH:
        return equal(content_digest(path_join(manifest->dir, PCH_FILE)), value);
    case ITEM_ABSENT:
        return !path_exists(value);
    case ITEM_PRESENT:
        return path_exists(value);
    case ITEM_USER_FILE:
        strings_add(&manifest->user_files, value);
        return true;
    case ITEM_ALTERED_TEXT:
        strings_add(&manifest->altered_text, value);
        return true;
    case ITEM_COST:
        manifest->cost_ms = strtoll(value, NULL, 10);
        return true;
    case ITEM_CODE_SIZE:
        manifest->code_size = strtoll(value, NULL, 10);
        return true;
    default:
        return false;
    }
}

enum manifest_state manifest_check(const char *dir, const struct prefix *prefix, struct manifest *into)
{
    struct buffer text = {0};
    *into = (struct manifest){.dir = dir};
    if (!read_file(path_join(dir, MANIFEST_FILE), LARGEST_FILE, &text))
        return MANIFEST_MISSING;
    if (text.size <= DIGEST_LENGTH ||
        !after_prefix(text.data, digest(text.data + DIGEST_LENGTH, text.size - DIGEST_LENGTH)))
        return MANIFEST_STALE;
    struct check check = {.manifest = into, .prefix = prefix};
    for_each_string (header, prefix->open_headers)
        strings_add(&check.open_digests, content_digest(header));
    for_each_string (line, text_split(text.data + DIGEST_LENGTH, "\n"))
        if (!check_item(&check, line))
            return MANIFEST_STALE;
    return check.is_unsuitable ? MANIFEST_UNSUITABLE : MANIFEST_USABLE;
}
