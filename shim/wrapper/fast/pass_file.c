/* The file is one zstd frame of fields, each a 64-bit length and that many bytes: the format's name, the
 * toolchain, the source, the device code, and the arguments. */
#include "wrapper/fast/pass_file.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/version.h"
#include "objects/bytes.h"
#include "wrapper/fast/cc1.h"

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

static bool pack(ZSTD_CCtx *packer, ZSTD_outBuffer *packed, const void *data, size_t size)
{
    ZSTD_inBuffer input = {data, size, 0};
    return !ZSTD_isError(ZSTD_compressStream(packer, packed, &input)) && input.pos == size;
}

/* The source has several megabytes, so the fields are compressed where they are. */
bool pass_file_write(const char *path, const struct pass_file *file)
{
    size_t count = 0, whole = 0;
    struct bytes *fields = alloc((4 + file->argv.count) * sizeof *fields);
    fields[count++] = (struct bytes){FORMAT_NAME, strlen(FORMAT_NAME)};
    fields[count++] = (struct bytes){file->toolchain, strlen(file->toolchain)};
    fields[count++] = (struct bytes){file->source.data, file->source.size};
    fields[count++] = (struct bytes){file->device_code.data, file->device_code.size};
    for_each_string (word, file->argv)
        fields[count++] = (struct bytes){word, strlen(word)};
    for (size_t i = 0; i < count; i++)
        whole += sizeof(uint64_t) + fields[i].size;

    ZSTD_outBuffer packed = {alloc(ZSTD_compressBound(whole)), ZSTD_compressBound(whole), 0};
    ZSTD_CCtx *packer = ZSTD_createCCtx();
    bool is_packed = packer && !ZSTD_isError(ZSTD_initCStream(packer, FASTEST_LEVEL)) &&
                     !ZSTD_isError(ZSTD_CCtx_setPledgedSrcSize(packer, whole));
    for (size_t i = 0; i < count && is_packed; i++) {
        uint64_t length = htole64(fields[i].size);
        is_packed = pack(packer, &packed, &length, sizeof length) &&
                    pack(packer, &packed, fields[i].data, fields[i].size);
    }
    is_packed = is_packed && ZSTD_endStream(packer, &packed) == 0;
    ZSTD_freeCCtx(packer);
    return is_packed && write_whole_file(path, packed.dst, packed.pos);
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
