#include "objects/expand.h"

#include "base/text.h"

#include <errno.h>
#include <sys/param.h>

#define ZLIB_CONST
#define ZSTD_STATIC_LINKING_ONLY /* for ZSTD_d_stableOutBuffer */
#include <zlib.h>
#include <zstd.h>

enum {
    EXPANDED_LIMIT_GIB = 16
};

struct expansion {
    size_t read, written;
    bool is_complete; /* the stream ended properly */
};

/* Whether IN is long enough to give SIZE bytes at all. A damaged size must not fill the disk. */
static bool can_expand_to(enum packing packing, struct bytes in, uint64_t size)
{
    static const unsigned best_ratio[] = {[PACKING_ZLIB] = 1032, [PACKING_ZSTD] = 32768};
    return size / best_ratio[packing] <= in.size;
}

static struct expansion expand_zlib(struct bytes in, char *out, size_t size)
{
    z_stream stream = {.next_in = (const Bytef *)in.data, .next_out = (Bytef *)out};
    int outcome = inflateInit(&stream);
    while (outcome == Z_OK) {
        stream.avail_in = (uInt)MIN(in.size - stream.total_in, BYTES_STEP);
        stream.avail_out = (uInt)MIN(size - stream.total_out, BYTES_STEP);
        bytes_passed((struct bytes){in.data, stream.avail_in});
        bytes_passed((struct bytes){out, stream.avail_out});
        outcome = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    return (struct expansion){stream.total_in, stream.total_out, outcome == Z_STREAM_END};
}

static struct expansion expand_zstd(struct bytes in, char *out, size_t size)
{
    ZSTD_DCtx *stream = ZSTD_createDCtx();
    if (!stream)
        return (struct expansion){0};
    /* OUT is used as the window. Otherwise zstd would allocate up to 128 MiB for what clang compresses in
     * long mode. */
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
    return (struct expansion){input.pos, output.pos, !wanted};
}

const char *expand_to_scratch(const char *what, enum packing packing, struct bytes *packed, size_t gap,
                              uint64_t size, struct bytes *plain)
{
    if (size > (uint64_t)EXPANDED_LIMIT_GIB << 30)
        return format("%s expands past the limit of %d GiB", what, EXPANDED_LIMIT_GIB);
    if (size && can_expand_to(packing, *packed, size)) {
        char *out = bytes_map_scratch(gap + size);
        if (!out)
            return format("cannot expand %s of %zu bytes in TMPDIR: %s", what, (size_t)size, strerror(errno));
        *plain = (struct bytes){out, gap + size};
        struct expansion done =
            (packing == PACKING_ZSTD ? expand_zstd : expand_zlib)(*packed, out + gap, size);
        packed->size = done.read;
        if (done.is_complete && done.written == size)
            return NULL;
        bytes_unmap(*plain);
    }
    return format("%s is cut short or damaged", what);
}
