/* The format is a header, the code objects, and a table of contents in MessagePack. */
#include "tool/readers/kpack.h"

#include "objects/bundle.h"
#include "objects/expand.h"
#include "tool/readers/msgpack.h"

#include <errno.h>

enum {
    HEADER_VERSION = 4,
    HEADER_CONTENTS = 8,
    HEADER_SIZE = 16,
    BLOB_LIMIT = 1 << 20, /* the runtime's own */
};

static const char damaged[] = "the .kpack file is cut short or damaged";

bool kpack_reference_read(struct bytes section, struct kpack_reference *reference)
{
    struct msgpack map = {.rest = section};
    struct msgpack name = msgpack_field(map, "kernel_name"), paths = msgpack_field(map, "kpack_search_paths");
    *reference = (struct kpack_reference){.library = msgpack_string(&name)};
    for (size_t left = msgpack_array(&paths); left && !paths.failed; left--)
        strings_add(&reference->search_paths, msgpack_string(&paths));
    return !name.failed && !paths.failed && reference->search_paths.count;
}

/* The version's high bytes are zero, which tells the file from a text that starts with the same letters. */
bool is_kpack(struct bytes start)
{
    return bytes_start_with(start, "KPAK") && bytes_number(start, HEADER_VERSION, 4) <= UINT16_MAX;
}

/* UINT64_MAX, which is no valid size or ordinal, if there is no such field. */
static uint64_t number_in(struct msgpack map, const char *key)
{
    struct msgpack field = msgpack_field(map, key);
    uint64_t number = msgpack_unsigned(&field);
    return field.failed ? UINT64_MAX : number;
}

static bool allocate_blobs(struct kpack *kpack, uint64_t count)
{
    kpack->blob_count = count <= BLOB_LIMIT ? count : 0;
    kpack->blobs = alloc(kpack->blob_count * sizeof *kpack->blobs);
    return count <= BLOB_LIMIT;
}

static bool find_plain_blobs(struct region file, struct msgpack contents, struct kpack *kpack)
{
    struct msgpack list = msgpack_field(contents, "blobs");
    if (!allocate_blobs(kpack, msgpack_array(&list)))
        return false;
    for (size_t i = 0; i < kpack->blob_count; i++, msgpack_skip(&list))
        if (!region_slice(file, number_in(list, "offset"), number_in(list, "size"), &kpack->blobs[i]))
            return false;
    return !list.failed;
}

static uint64_t read_length(struct region region, uint64_t offset)
{
    char field[4];
    return bytes_number(region_read(region, offset, field, sizeof field), 0, sizeof field);
}

/* A count comes first, and then each zstd frame after its length. */
static bool find_zstd_blobs(struct region file, struct msgpack contents, struct kpack *kpack)
{
    struct region frames;
    if (!region_slice(file, number_in(contents, "zstd_offset"), number_in(contents, "zstd_size"), &frames) ||
        read_length(frames, 0) > frames.size / 4 || !allocate_blobs(kpack, read_length(frames, 0)))
        return false;
    for (uint64_t i = 0, at = 4; i < kpack->blob_count; at += 4 + kpack->blobs[i++].size)
        if (!region_slice(frames, at + 4, read_length(frames, at), &kpack->blobs[i]))
            return false;
    return true;
}

static bool read_bundle(struct msgpack *reader, struct kpack *kpack)
{
    struct kpack_bundle *bundle = alloc(sizeof *bundle);
    bundle->name = msgpack_string(reader);
    size_t count = msgpack_map(reader);
    if (count > BUNDLE_ENTRY_LIMIT)
        return false;
    for (struct kpack_entry **end = &bundle->entries; count--; end = &(*end)->next) {
        struct kpack_entry *entry = *end = alloc(sizeof *entry);
        entry->target = msgpack_string(reader);
        entry->ordinal = number_in(*reader, "ordinal");
        entry->expanded_size = number_in(*reader, "original_size");
        msgpack_skip(reader);
        if (entry->ordinal >= kpack->blob_count)
            return false;
    }
    HASH_ADD_KEYPTR(hh, kpack->bundles, bundle->name, strlen(bundle->name), bundle);
    return !reader->failed;
}

static const char *read_contents(struct region file, struct msgpack contents, struct kpack *kpack)
{
    struct msgpack scheme_field = msgpack_field(contents, "compression_scheme"), whole = contents;
    const char *scheme = scheme_field.failed ? "none" : msgpack_string(&scheme_field);
    msgpack_skip(&whole);
    if (whole.failed)
        return damaged;
    kpack->is_compressed = equal(scheme, "zstd-per-kernel");
    if (!kpack->is_compressed && !equal(scheme, "none"))
        return format("the .kpack file is compressed as '%s', which hipshim does not know", scheme);
    if (!(kpack->is_compressed ? find_zstd_blobs : find_plain_blobs)(file, contents, kpack))
        return damaged;
    struct msgpack bundles = msgpack_field(contents, "toc");
    for (size_t left = msgpack_map(&bundles); left; left--)
        if (!read_bundle(&bundles, kpack))
            return damaged;
    return bundles.failed ? damaged : NULL;
}

const char *kpack_read(struct region file, struct kpack *kpack)
{
    char buffer[HEADER_SIZE];
    struct bytes header = region_read(file, 0, buffer, sizeof buffer);
    uint64_t version = bytes_number(header, HEADER_VERSION, 4), at = bytes_number(header, HEADER_CONTENTS, 8);
    struct region table;
    *kpack = (struct kpack){0};
    if (!is_kpack(header))
        return "it is no .kpack file";
    if (version != 1)
        return format("the .kpack file has version %u, which hipshim does not know", (unsigned)version);
    if (!region_slice(file, at, file.size - at, &table))
        return damaged;
    struct bytes contents = region_map(table);
    const char *problem =
        contents.data ? read_contents(file, (struct msgpack){.rest = contents}, kpack) : strerror(errno);
    region_unmap(table, contents);
    return problem;
}

const char *kpack_visit_code(const struct kpack *kpack, const struct kpack_entry *entry,
                             kpack_code_visitor *visit, void *context)
{
    struct region blob = kpack->blobs[entry->ordinal];
    struct bytes stored = region_map(blob), packed = stored, code = stored;
    if (!stored.data)
        return strerror(errno);
    const char *problem = kpack->is_compressed
                              ? expand_to_scratch("a code object in the .kpack file", PACKING_ZSTD, &packed,
                                                  0, entry->expanded_size, &code)
                              : NULL;
    if (!problem)
        visit(entry->target, code, context);
    if (!problem && kpack->is_compressed)
        bytes_unmap(code);
    region_unmap(blob, stored);
    return problem;
}
