/* The file is one zstd frame of fields, each a 64-bit length and that many bytes: the format's name, the
 * toolchain, the source, the device code, and the arguments. */
#include "run/fast/pass_file.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/version.h"
#include "objects/bytes.h"
#include "run/fast/cc1.h"

#include <endian.h>
#include <zstd.h>

#define FORMAT_NAME "hipshim pass 1"

enum {
    LARGEST_CONTENT = 1 << 30,
    FASTEST_LEVEL = 1,
};

const char *pass_toolchain(const struct strings *argv)
{
    struct buffer marks = {0};
    buffer_add_text(&marks, HIPSHIM_VERSION);
    /* Size and time, as in ccache's own check: clang is too large to read for every pass. */
    for_each_string (file, cc1_compiler_files(argv)) {
        struct stat status;
        if (stat(file, &status) == 0)
            buffer_printf(&marks, " %lld %lld", (long long)status.st_size, (long long)status.st_mtime);
    }
    for (size_t i = 1; i < argv->count; i++)
        if (matches_any(argv->items[i - 1], "-mlink-*bitcode* -imacros")) {
            struct bytes content = bytes_map(argv->items[i]);
            buffer_add_text(&marks, digest(content.data ? content.data : "", content.size));
            bytes_unmap(content);
        }
    return digest(marks.data, marks.size);
}

static void add_field(struct buffer *content, const void *data, size_t size)
{
    uint64_t length = htole64(size);
    buffer_add(content, &length, sizeof length);
    buffer_add(content, data, size);
}

bool pass_file_write(const char *path, const struct pass_file *file)
{
    struct buffer content = {0};
    content.data =
        alloc_reserve(NULL, &content.capacity, file->source.size + file->device_code.size + (1 << 16), 1);
    add_field(&content, FORMAT_NAME, strlen(FORMAT_NAME));
    add_field(&content, file->toolchain, strlen(file->toolchain));
    add_field(&content, file->source.data, file->source.size);
    add_field(&content, file->device_code.data, file->device_code.size);
    for_each_string (word, file->argv)
        add_field(&content, word, strlen(word));
    size_t room = ZSTD_compressBound(content.size);
    char *packed = alloc(room);
    size_t size = ZSTD_compress(packed, room, content.data, content.size, FASTEST_LEVEL);
    return !ZSTD_isError(size) && write_whole_file(path, packed, size);
}

static bool take_field(struct bytes *rest, struct buffer *field)
{
    struct bytes part;
    if (!bytes_slice(*rest, sizeof(uint64_t), bytes_number(*rest, 0, sizeof(uint64_t)), &part))
        return false;
    *field = (struct buffer){0};
    buffer_add(field, part.data, part.size);
    *rest = bytes_from(*rest, sizeof(uint64_t) + part.size);
    return true;
}

bool pass_file_parse(const char *data, size_t size, struct pass_file *into)
{
    unsigned long long whole = ZSTD_getFrameContentSize(data, size);
    char *content = whole <= LARGEST_CONTENT ? alloc(whole) : NULL;
    if (!content || ZSTD_decompress(content, whole, data, size) != whole)
        return false;
    struct bytes rest = {content, whole};
    struct buffer name, toolchain, word;
    *into = (struct pass_file){0};
    if (!take_field(&rest, &name) || !equal(name.data, FORMAT_NAME) || !take_field(&rest, &toolchain) ||
        !take_field(&rest, &into->source) || !take_field(&rest, &into->device_code))
        return false;
    into->toolchain = toolchain.data;
    while (take_field(&rest, &word))
        strings_add(&into->argv, word.data);
    return !rest.size && cc1_is_hip_pass(&into->argv);
}
