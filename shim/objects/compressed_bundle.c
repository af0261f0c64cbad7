#include "objects/compressed_bundle.h"

#include "base/text.h"

#include <errno.h>
#include <sys/param.h>

#define ZLIB_CONST
#define ZSTD_STATIC_LINKING_ONLY /* for ZSTD_d_stableOutBuffer */
#include <zlib.h>
#include <zstd.h>

enum {
    VERSION_AT = 4,
    METHOD_AT = 6,
    SIZES_AT = 8,
    HASH_SIZE = 8,
    METHOD_ZLIB = 0,
    METHOD_ZSTD = 1,
    EXPANDED_LIMIT_GIB = 16,
    STEP = 1 << 20,
};

/* Each of these fills OUT exactly and returns how much of IN that took, or else 0. */
static size_t expand_zlib(struct bytes in, char *out, size_t size)
{
    z_stream stream = {.next_in = (const Bytef *)in.data, .next_out = (Bytef *)out};
    int outcome = inflateInit(&stream);
    while (outcome == Z_OK) {
        stream.avail_in = (uInt)MIN(in.size - stream.total_in, STEP);
        stream.avail_out = (uInt)MIN(size - stream.total_out, STEP);
        outcome = inflate(&stream, Z_NO_FLUSH);
        bytes_passed((struct bytes){in.data, MIN(in.size, STEP)});
        bytes_passed((struct bytes){out, STEP});
    }
    inflateEnd(&stream);
    return outcome == Z_STREAM_END && stream.total_out == size ? stream.total_in : 0;
}

static size_t expand_zstd(struct bytes in, char *out, size_t size)
{
    /* OUT serves as the window, which in clang's long mode would be a buffer of up to 128 MiB. */
    ZSTD_DCtx *stream = ZSTD_createDCtx();
    if (!stream)
        return 0;
    ZSTD_DCtx_setParameter(stream, ZSTD_d_stableOutBuffer, 1);
    ZSTD_DCtx_setParameter(stream, ZSTD_d_windowLogMax, ZSTD_WINDOWLOG_MAX);
    ZSTD_inBuffer input = {in.data, 0, 0};
    ZSTD_outBuffer output = {out, size, 0};
    size_t wanted = 1;
    /* Given only the input that it asks for, it expands one block at a time. */
    while (wanted && !ZSTD_isError(wanted) && wanted <= in.size - input.pos) {
        size_t before = output.pos;
        input.size = input.pos + wanted;
        bytes_passed((struct bytes){in.data, wanted});
        wanted = ZSTD_decompressStream(stream, &output, &input);
        bytes_passed((struct bytes){out, output.pos - before});
    }
    ZSTD_freeDCtx(stream);
    return !wanted && output.pos == size ? input.pos : 0;
}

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
    if (length <= header_size || !size || !bytes_slice(*rest, header_size, length - header_size, &packed))
        return damaged;
    if (size > (uint64_t)EXPANDED_LIMIT_GIB << 30)
        return format("a compressed offload bundle expands past the limit of %d GiB", EXPANDED_LIMIT_GIB);

    char *out = bytes_map_scratch(size);
    if (!out)
        return format("cannot expand an offload bundle of %zu bytes in TMPDIR: %s", (size_t)size,
                      strerror(errno));
    *plain = (struct bytes){out, size};
    size_t used = (method == METHOD_ZLIB ? expand_zlib : expand_zstd)(packed, out, size);
    if (!used) {
        bytes_unmap(*plain);
        return damaged;
    }
    *rest = bytes_from(*rest, header_size + used);
    return NULL;
}
