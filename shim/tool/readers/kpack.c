/* The format is a header, the code objects, and a table of contents in MessagePack. */
#include "tool/readers/kpack.h"

#include "objects/bundle.h"
#include "objects/expand.h"

#include <errno.h>
#include <msgpack.h>

enum {
    HEADER_VERSION = 4,
    HEADER_CONTENTS = 8,
    HEADER_SIZE = 16,
    BLOB_LIMIT = 1 << 20,    /* the runtime's own */
    CONTENTS_LIMIT_MIB = 64, /* a byte of MessagePack can take 24 once it is unpacked */
};

static const char damaged[] = "the .kpack file is cut short or damaged";

/* *UNPACKED is for msgpack_unpacked_destroy() in any case. A count that is larger than the data only reserves
 * address space, which is not touched. */
static bool unpack(struct bytes data, msgpack_unpacked *unpacked)
{
    msgpack_unpacked_init(unpacked);
    return data.size <= CONTENTS_LIMIT_MIB << 20 &&
           msgpack_unpack_next(unpacked, data.data, data.size, NULL) == MSGPACK_UNPACK_SUCCESS;
}

/* Nil if MAP is no map, or lacks KEY. */
static msgpack_object field_of(msgpack_object map, const char *key)
{
    msgpack_object wanted = {MSGPACK_OBJECT_STR, {.str = {(uint32_t)strlen(key), key}}};
    for (size_t i = 0; map.type == MSGPACK_OBJECT_MAP && i < map.via.map.size; i++)
        if (msgpack_object_equal(map.via.map.ptr[i].key, wanted))
            return map.via.map.ptr[i].val;
    return (msgpack_object){.type = MSGPACK_OBJECT_NIL};
}

static const char *text_of(msgpack_object value)
{
    return value.type == MSGPACK_OBJECT_STR ? text_copy(value.via.str.ptr, value.via.str.size) : NULL;
}

bool kpack_reference_read(struct bytes section, struct kpack_reference *reference)
{
    msgpack_unpacked map;
    bool is_whole = unpack(section, &map);
    msgpack_object paths = field_of(map.data, "kpack_search_paths");
    *reference = (struct kpack_reference){.library = text_of(field_of(map.data, "kernel_name"))};
    for (size_t i = 0; is_whole && paths.type == MSGPACK_OBJECT_ARRAY && i < paths.via.array.size; i++) {
        const char *path = text_of(paths.via.array.ptr[i]);
        if ((is_whole = path))
            strings_add(&reference->search_paths, path);
    }
    msgpack_unpacked_destroy(&map);
    return is_whole && reference->library && reference->search_paths.count;
}

/* The version's high bytes are zero, which tells the file from a text that starts with the same letters. */
bool is_kpack(struct bytes start)
{
    return bytes_start_with(start, "KPAK") && bytes_number(start, HEADER_VERSION, 4) <= UINT16_MAX;
}

/* UINT64_MAX, which is no valid size or ordinal, if there is no such field. */
static uint64_t number_in(msgpack_object map, const char *key)
{
    msgpack_object field = field_of(map, key);
    return field.type == MSGPACK_OBJECT_POSITIVE_INTEGER ? field.via.u64 : UINT64_MAX;
}

static bool allocate_blobs(struct kpack *kpack, uint64_t count)
{
    kpack->blob_count = count <= BLOB_LIMIT ? count : 0;
    kpack->blobs = alloc(kpack->blob_count * sizeof *kpack->blobs);
    return count <= BLOB_LIMIT;
}

static bool find_plain_blobs(struct region file, msgpack_object contents, struct kpack *kpack)
{
    msgpack_object list = field_of(contents, "blobs");
    if (list.type != MSGPACK_OBJECT_ARRAY || !allocate_blobs(kpack, list.via.array.size))
        return false;
    for (size_t i = 0; i < kpack->blob_count; i++) {
        msgpack_object blob = list.via.array.ptr[i];
        if (!region_slice(file, number_in(blob, "offset"), number_in(blob, "size"), &kpack->blobs[i]))
            return false;
    }
    return true;
}

static uint64_t read_length(struct region region, uint64_t offset)
{
    char field[4];
    return bytes_number(region_read(region, offset, field, sizeof field), 0, sizeof field);
}

/* A count comes first, and then each zstd frame after its length. */
static bool find_zstd_blobs(struct region file, msgpack_object contents, struct kpack *kpack)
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

static bool read_bundle(const char *name, msgpack_object targets, struct kpack *kpack)
{
    if (!name || targets.type != MSGPACK_OBJECT_MAP || targets.via.map.size > BUNDLE_ENTRY_LIMIT)
        return false;
    struct kpack_bundle *bundle = alloc(sizeof *bundle);
    bundle->name = name;
    struct kpack_entry **end = &bundle->entries;
    for (size_t i = 0; i < targets.via.map.size; i++, end = &(*end)->next) {
        msgpack_object_kv target = targets.via.map.ptr[i];
        struct kpack_entry *entry = *end = alloc(sizeof *entry);
        entry->target = text_of(target.key);
        entry->ordinal = number_in(target.val, "ordinal");
        entry->expanded_size = number_in(target.val, "original_size");
        if (!entry->target || entry->ordinal >= kpack->blob_count)
            return false;
    }
    HASH_ADD_KEYPTR(hh, kpack->bundles, bundle->name, strlen(bundle->name), bundle);
    return true;
}

static const char *read_contents(struct region file, msgpack_object contents, struct kpack *kpack)
{
    msgpack_object named = field_of(contents, "compression_scheme"), bundles = field_of(contents, "toc");
    const char *scheme = named.type == MSGPACK_OBJECT_NIL ? "none" : text_of(named);
    if (!scheme)
        return damaged;
    kpack->is_compressed = equal(scheme, "zstd-per-kernel");
    if (!kpack->is_compressed && !equal(scheme, "none"))
        return format("the .kpack file is compressed as '%s', which hipshim does not know", scheme);
    if (!(kpack->is_compressed ? find_zstd_blobs : find_plain_blobs)(file, contents, kpack))
        return damaged;
    if (bundles.type != MSGPACK_OBJECT_MAP)
        return damaged;
    for (size_t i = 0; i < bundles.via.map.size; i++)
        if (!read_bundle(text_of(bundles.via.map.ptr[i].key), bundles.via.map.ptr[i].val, kpack))
            return damaged;
    return NULL;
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
    if (table.size > CONTENTS_LIMIT_MIB << 20)
        return format("the .kpack file's table of contents is past the limit of %d MiB", CONTENTS_LIMIT_MIB);
    struct bytes contents = region_map(table);
    if (!contents.data)
        return strerror(errno);
    msgpack_unpacked map;
    const char *problem = unpack(contents, &map) ? read_contents(file, map.data, kpack) : damaged;
    msgpack_unpacked_destroy(&map);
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
