#include "objects/compressed_bundle.h"

#include "base/text.h"
#include "objects/expand.h"

enum {
    VERSION_AT = 4,
    METHOD_AT = 6,
    SIZES_AT = 8,
    HASH_SIZE = 8,
    METHOD_ZLIB = 0,
    METHOD_ZSTD = 1,
};

const char *compressed_bundle_expand(struct bytes *rest, struct bytes *plain)
{
    static const char damaged[] = "a compressed offload bundle is cut short or damaged";
    uint64_t version = bytes_number(*rest, VERSION_AT, 2), method = bytes_number(*rest, METHOD_AT, 2);
    if (rest->size < SIZES_AT)
        return damaged;
    if (version < 1 || version > 3 || method > METHOD_ZSTD)
        return format("a compressed offload bundle has version %u and method %u, which hipshim does not know",
                      (unsigned)version, (unsigned)method);

    /* Version 1 does not state its own length. Version 3 has wider sizes. */
    size_t width = version == 3 ? 8 : 4, size_at = SIZES_AT + (version == 1 ? 0 : width);
    size_t header_size = size_at + width + HASH_SIZE;
    uint64_t length = version == 1 ? rest->size : bytes_number(*rest, SIZES_AT, width);
    uint64_t size = bytes_number(*rest, size_at, width);
    struct bytes packed;
    if (length <= header_size || !bytes_slice(*rest, header_size, length - header_size, &packed))
        return damaged;
    enum packing packing = method == METHOD_ZLIB ? PACKING_ZLIB : PACKING_ZSTD;
    const char *problem = expand_to_scratch("a compressed offload bundle", packing, &packed, 0, size, plain);
    if (!problem)
        *rest = bytes_from(*rest, header_size + packed.size);
    return problem;
}
