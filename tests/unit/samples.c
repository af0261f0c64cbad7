#include "samples.h"

#include "objects/constants_object.h"

#include <zlib.h>
#include <zstd.h>

struct bytes bytes_of(struct buffer buffer)
{
    return (struct bytes){buffer.data, buffer.size};
}

struct bytes text_bytes(const char *text)
{
    return (struct bytes){text, strlen(text)};
}

void put_number(struct buffer *buffer, uint64_t number, size_t width)
{
    for (; width--; number >>= 8)
        buffer_add(buffer, &(unsigned char){number & 0xff}, 1);
}

struct buffer sample_object(unsigned mach, unsigned abi_constant)
{
    return constants_object(&(struct amdgpu_header){AMDGPU_OS_ABI_HSA, 3, mach},
                            &(struct constant){"__oclc_ABI_version", abi_constant, 4}, 1);
}

struct buffer sample_bundle(const char *ids, struct bytes content)
{
    struct buffer bundle = {0};
    struct strings list = text_split(ids, " ");
    buffer_add_text(&bundle, "__CLANG_OFFLOAD_BUNDLE__");
    put_number(&bundle, list.count, 8);
    size_t offset = bundle.size + list.count * 24 + strlen(strings_join(&list, ""));
    for_each_string (id, list) {
        put_number(&bundle, offset, 8);
        put_number(&bundle, content.size, 8);
        put_number(&bundle, strlen(id), 8);
        buffer_add_text(&bundle, id);
    }
    buffer_add(&bundle, content.data, content.size);
    return bundle;
}

static struct bytes packed(struct bytes plain, bool with_zstd)
{
    uLongf size = 2 * plain.size + 100;
    char *data = alloc(size);
    if (with_zstd)
        size = ZSTD_compress(data, size, plain.data, plain.size, 1);
    else
        compress((Bytef *)data, &size, (const Bytef *)plain.data, plain.size);
    return (struct bytes){data, size};
}

struct buffer sample_compressed(struct bytes plain, unsigned version, unsigned method)
{
    struct bytes data = packed(plain, method);
    struct buffer bundle = {0};
    size_t width = version == 3 ? 8 : 4;
    buffer_add_text(&bundle, "CCOB");
    put_number(&bundle, version, 2);
    put_number(&bundle, method, 2);
    if (version > 1)
        put_number(&bundle, 16 + 2 * width + data.size, width);
    put_number(&bundle, plain.size, width);
    put_number(&bundle, 0, 8);
    buffer_add(&bundle, data.data, data.size);
    return bundle;
}

void put_member(struct buffer *archive, const char *name, struct bytes content)
{
    buffer_printf(archive, "%s%-48s%-10zu`\n", archive->size ? "" : "!<arch>\n", name, content.size);
    buffer_add(archive, content.data, content.size);
    buffer_add(archive, "\n", content.size % 2);
}

/* What a member's own header and its entry in the directory share: from the method to the extra length. */
static void put_description(struct buffer *zip, const char *name, struct bytes content, size_t packed_size)
{
    put_number(zip, Z_DEFLATED, 2);
    put_number(zip, 0, 4);
    put_number(zip, crc32(0, (const Bytef *)content.data, (uInt)content.size), 4);
    put_number(zip, packed_size, 4);
    put_number(zip, content.size, 4);
    put_number(zip, strlen(name), 4);
}

struct buffer sample_zip(const char *name, struct bytes content)
{
    /* zlib's format is deflate between a header of 2 bytes and a sum of 4. */
    struct bytes wrapped = packed(content, false), data = {wrapped.data + 2, wrapped.size - 6};
    struct buffer zip = {0};
    buffer_add(&zip, (char[8]){"PK\3\4"}, 8);
    put_description(&zip, name, content, data.size);
    buffer_add_text(&zip, name);
    buffer_add(&zip, data.data, data.size);

    size_t directory = zip.size;
    buffer_add(&zip, (char[10]){"PK\1\2"}, 10);
    put_description(&zip, name, content, data.size);
    buffer_add(&zip, (char[14]){0}, 14);
    buffer_add_text(&zip, name);

    size_t length = zip.size - directory;
    buffer_add(&zip, "PK\5\6\0\0\0\0\1\0\1\0", 12);
    put_number(&zip, length, 4);
    put_number(&zip, directory, 6);
    return zip;
}

struct bytes exact_copy(struct buffer whole, size_t size)
{
    return (struct bytes){memcpy(alloc(size), whole.data, size), size};
}
