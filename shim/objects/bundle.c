#include "objects/bundle.h"

#include "objects/bitcode.h"
#include "objects/compressed_bundle.h"
#include "objects/expand.h"

#include <elf.h>
#include <sys/param.h>

#define PACKAGE_MAGIC "\x10\xff\x10\xad"
#define ZSTD_MAGIC "\x28\xb5\x2f\xfd"
#define SPIRV_MAGIC "\x03\x02\x23\x07"

enum {
    ID_LIMIT = 1024,
};

/* The new offload driver's package: offsets into its header, and into one of its entries. */
enum {
    PACKAGE_VERSION = 4,
    PACKAGE_SIZE = 8,
    PACKAGE_ENTRIES = 16,
    PACKAGE_ENTRY_COUNT = 24,
    PACKAGE_HEADER_SIZE = 32,
    PACKAGE_EXPANDED_SIZE = 32, /* since version 3; 0 unless the package is compressed */
    PACKAGE_V3_HEADER_SIZE = 40,
    IMAGE_STRINGS = 8,
    IMAGE_STRING_COUNT = 16,
    IMAGE_OFFSET = 24,
    IMAGE_SIZE = 32,
    IMAGE_ENTRY_SIZE = 40,
    IMAGE_STRING_LIMIT = 64,
};

static const char damaged[] = "an offload bundle is cut short or damaged";

struct walk {
    struct bundle bundle;
    bundle_visitor *visit;
    void *context;
};

enum code_form code_form_of(struct bytes code)
{
    /* The bundler writes an empty entry into a section as a single NUL. */
    if (!code.size || (code.size == 1 && !*code.data))
        return CODE_EMPTY;
    if (bytes_start_with(code, BITCODE_MAGIC))
        return CODE_RELOCATABLE;
    if (bytes_start_with(code, SPIRV_MAGIC))
        return CODE_SPIRV;
    if (!bytes_start_with(code, ELFMAG) ||
        bytes_number(code, offsetof(Elf64_Ehdr, e_machine), 2) != EM_AMDGPU)
        return CODE_UNKNOWN;
    return bytes_number(code, offsetof(Elf64_Ehdr, e_type), 2) == ET_REL ? CODE_RELOCATABLE : CODE_FINISHED;
}

bool is_bundle(struct bytes data)
{
    return bytes_start_with(data, BUNDLE_MAGIC) || bytes_start_with(data, COMPRESSED_BUNDLE_MAGIC) ||
           bytes_start_with(data, PACKAGE_MAGIC);
}

static const char *too_many_entries(void)
{
    return format("an offload bundle has more entries than the limit of %d", BUNDLE_ENTRY_LIMIT);
}

static const char *add_target(struct bundle *bundle, struct bytes target, struct bytes content)
{
    if (!bytes_start_with(target, "gfx") && !bytes_start_with(target, "amdgcnspirv"))
        return NULL;
    if (bundle->count == BUNDLE_ENTRY_LIMIT)
        return too_many_entries();
    if (target.size >= TARGET_ID_SIZE)
        return damaged;
    struct bundle_entry *entry = &bundle->entries[bundle->count++];
    *entry = (struct bundle_entry){.content = content};
    memcpy(entry->target, target.data, target.size);
    return NULL;
}

/* The target is found by its prefix. Counting dashes would fail, because the triple has three or four parts
 * and a generic target has dashes of its own. */
const char *bundle_add(struct bundle *bundle, struct bytes id, struct bytes content)
{
    if (id.size > ID_LIMIT)
        return format("an offload bundle has an entry id longer than the limit of %d bytes", ID_LIMIT);
    for (size_t at = 0; at < id.size; at++) {
        struct bytes tail = bytes_from(id, at);
        if (bytes_start_with(tail, "-gfx") || bytes_start_with(tail, "-amdgcnspirv"))
            return add_target(bundle, bytes_from(tail, 1), content);
    }
    return NULL;
}

static void deliver(struct walk *walk)
{
    walk->visit(&walk->bundle, walk->context);
    walk->bundle.count = 0;
    walk->bundle.start = NULL;
}

/* Each of the readers moves *REST past what it has read. */
static const char *read_plain(struct walk *walk, struct bytes *rest)
{
    uint64_t count = bytes_number(*rest, strlen(BUNDLE_MAGIC), 8), at = strlen(BUNDLE_MAGIC) + 8, end = 0;
    if (!bytes_start_with(*rest, BUNDLE_MAGIC) || at > rest->size)
        return damaged;
    if (count > BUNDLE_ENTRY_LIMIT)
        return too_many_entries();
    while (count--) {
        uint64_t offset = bytes_number(*rest, at, 8), size = bytes_number(*rest, at + 8, 8);
        struct bytes id, content = {0};
        if (!bytes_slice(*rest, at + 24, bytes_number(*rest, at + 16, 8), &id) ||
            (size && !bytes_slice(*rest, offset, size, &content)))
            return damaged;
        const char *problem = bundle_add(&walk->bundle, id, content);
        if (problem)
            return problem;
        at += 24 + id.size;
        end = MAX(end, size ? offset + size : 0);
    }
    deliver(walk);
    *rest = bytes_from(*rest, MAX(at, end));
    return NULL;
}

static struct bytes text_at(struct bytes package, uint64_t offset)
{
    struct bytes text = bytes_from(package, offset);
    return (struct bytes){text.data, text.size ? strnlen(text.data, MIN(text.size, ID_LIMIT)) : 0};
}

static bool has_target(const struct bundle *bundle, struct bytes target)
{
    for (size_t i = 0; i < bundle->count; i++)
        if (strlen(bundle->entries[i].target) == target.size &&
            bytes_start_with(target, bundle->entries[i].target))
            return true;
    return false;
}

static const char *read_image(struct walk *walk, struct bytes package, struct bytes entry, size_t string_size)
{
    uint64_t string_count = bytes_number(entry, IMAGE_STRING_COUNT, 8);
    struct bytes strings, image;
    if (string_count > IMAGE_STRING_LIMIT ||
        !bytes_slice(package, bytes_number(entry, IMAGE_STRINGS, 8), string_count * string_size, &strings) ||
        !bytes_slice(package, bytes_number(entry, IMAGE_OFFSET, 8), bytes_number(entry, IMAGE_SIZE, 8),
                     &image))
        return damaged;
    for (size_t at = 0; at < strings.size; at += string_size) {
        struct bytes key = text_at(package, bytes_number(strings, at, 8));
        struct bytes value = text_at(package, bytes_number(strings, at + 8, 8));
        if (key.size != strlen("arch") || !bytes_start_with(key, "arch"))
            continue;
        /* In older packages, only a repeated target shows where the next translation unit begins. */
        if (has_target(&walk->bundle, value))
            deliver(walk);
        return add_target(&walk->bundle, value, image);
    }
    return NULL;
}

/* The offsets in HEADER refer to PACKAGE. The two differ only for a package that was compressed. */
static const char *read_images(struct walk *walk, struct bytes header, struct bytes package)
{
    uint64_t version = bytes_number(header, PACKAGE_VERSION, 4);
    uint64_t count = version == 1 ? 1 : bytes_number(header, PACKAGE_ENTRY_COUNT, 8);
    struct bytes entries;
    if (count > BUNDLE_ENTRY_LIMIT)
        return too_many_entries();
    if (!bytes_slice(package, bytes_number(header, PACKAGE_ENTRIES, 8), count * IMAGE_ENTRY_SIZE, &entries))
        return damaged;
    /* Since version 3, one package holds all the images of a translation unit. */
    bool is_whole_unit = version >= 3;
    if (is_whole_unit && walk->bundle.count)
        deliver(walk);
    const char *problem = NULL;
    for (size_t at = 0; at < entries.size && !problem; at += IMAGE_ENTRY_SIZE)
        problem = read_image(walk, package, bytes_from(entries, at), version == 1 ? 16 : 24);
    if (is_whole_unit && walk->bundle.count && !problem)
        deliver(walk);
    return problem;
}

/* Everything after the header is compressed. Only the stream's own magic number tells the method. */
static const char *read_compressed_images(struct walk *walk, struct bytes package, uint64_t expanded_size)
{
    struct bytes packed = bytes_from(package, PACKAGE_V3_HEADER_SIZE), plain;
    if (!packed.size || expanded_size < PACKAGE_V3_HEADER_SIZE)
        return damaged;
    const char *problem = expand_to_scratch(
        "a compressed offload package", bytes_start_with(packed, ZSTD_MAGIC) ? PACKING_ZSTD : PACKING_ZLIB,
        &packed, PACKAGE_V3_HEADER_SIZE, expanded_size - PACKAGE_V3_HEADER_SIZE, &plain);
    if (problem)
        return problem;
    problem = read_images(walk, package, plain);
    bytes_unmap(plain);
    return problem;
}

static const char *read_package(struct walk *walk, struct bytes *rest)
{
    uint64_t version = bytes_number(*rest, PACKAGE_VERSION, 4);
    struct bytes package;
    if (!bytes_slice(*rest, 0, bytes_number(*rest, PACKAGE_SIZE, 8), &package) ||
        package.size < PACKAGE_HEADER_SIZE)
        return damaged;
    if (version < 1 || version > 3)
        return format("an offload package has version %u, which hipshim does not know", (unsigned)version);
    *rest = bytes_from(*rest, package.size);
    uint64_t expanded_size = version >= 3 ? bytes_number(package, PACKAGE_EXPANDED_SIZE, 8) : 0;
    return expanded_size ? read_compressed_images(walk, package, expanded_size)
                         : read_images(walk, package, package);
}

static const char *read_compressed(struct walk *walk, struct bytes *rest)
{
    struct bytes plain;
    const char *problem = compressed_bundle_expand(rest, &plain);
    if (problem)
        return problem;
    problem = read_plain(walk, &(struct bytes){plain.data, plain.size});
    bytes_unmap(plain);
    return problem;
}

static struct bytes without_padding(struct bytes data)
{
    size_t zeros = 0;
    while (zeros < data.size && !data.data[zeros])
        if (++zeros % BYTES_STEP == 0)
            bytes_passed((struct bytes){data.data, BYTES_STEP});
    return bytes_from(data, zeros);
}

const char *bundles_visit(struct bytes data, bool is_for_runtime, bundle_visitor *visit, void *context)
{
    struct walk walk = {.bundle.is_for_runtime = is_for_runtime, .visit = visit, .context = context};
    for (struct bytes rest = data; (rest = without_padding(rest)).size;) {
        struct bytes before = rest;
        if (!walk.bundle.count)
            walk.bundle.start = rest.data;
        const char *problem = bytes_start_with(rest, PACKAGE_MAGIC) ? read_package(&walk, &rest)
                              : bytes_start_with(rest, COMPRESSED_BUNDLE_MAGIC)
                                  ? read_compressed(&walk, &rest)
                                  : read_plain(&walk, &rest);
        if (problem)
            return problem;
        bytes_passed((struct bytes){before.data, before.size - rest.size});
    }
    if (walk.bundle.count)
        deliver(&walk);
    return NULL;
}
