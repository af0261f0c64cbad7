/* No library is used here: Debian 12 has no static libzip, its minizip misreads zip64, and libarchive would
 * bring three more libraries into every compile. */
#include "tool/readers/zip.h"

#include "base/text.h"

#include <errno.h>
#include <sys/param.h>

#define ZLIB_CONST
#include <zlib.h>

#define LOCAL_MAGIC "PK\3\4"
#define ENTRY_MAGIC "PK\1\2"
#define END_MAGIC "PK\5\6"
#define END64_MAGIC "PK\6\6"
#define LOCATOR_MAGIC "PK\6\7"

/* The offsets of fields in each kind of record, and then its size. */
enum {
    LOCAL_NAME_LENGTH = 26,
    LOCAL_EXTRA_LENGTH = 28,
    LOCAL_SIZE = 30,

    ENTRY_FLAGS = 8,
    ENTRY_METHOD = 10,
    ENTRY_CRC = 16,
    ENTRY_PACKED_LENGTH = 20,
    ENTRY_LENGTH = 24,
    ENTRY_NAME_LENGTH = 28,
    ENTRY_EXTRA_LENGTH = 30,
    ENTRY_COMMENT_LENGTH = 32,
    ENTRY_LOCAL_OFFSET = 42,
    ENTRY_SIZE = 46,

    END_DIRECTORY_LENGTH = 12,
    END_DIRECTORY_OFFSET = 16,
    END_SIZE = 22,

    END64_DIRECTORY_LENGTH = 40,
    END64_DIRECTORY_OFFSET = 48,
    END64_SIZE = 56,

    LOCATOR_END64_OFFSET = 8,
    LOCATOR_SIZE = 20,
};

enum {
    FLAG_ENCRYPTED = 1,
    EXTRA_ZIP64 = 1,
    METHOD_STORED = 0,
    METHOD_DEFLATED = 8,
    CHUNK_SIZE = 64 << 10,
    FIRST_CHUNK_SIZE = 1 << 10, /* of most members, only the first bytes are wanted */
};

bool is_zip(struct bytes file)
{
    return bytes_start_with(file, LOCAL_MAGIC) || bytes_start_with(file, END_MAGIC);
}

/* END is the end record, which is at END_AT in ZIP. */
static bool directory_from_end(struct region zip, struct bytes end, uint64_t end_at, struct region *directory)
{
    char locator_buffer[LOCATOR_SIZE], end64_buffer[END64_SIZE];
    struct bytes locator = region_read(zip, end_at - LOCATOR_SIZE, locator_buffer, sizeof locator_buffer);
    uint64_t offset = bytes_number(end, END_DIRECTORY_OFFSET, 4);
    uint64_t length = bytes_number(end, END_DIRECTORY_LENGTH, 4);
    if (bytes_start_with(locator, LOCATOR_MAGIC)) {
        end_at = bytes_number(locator, LOCATOR_END64_OFFSET, 8);
        struct bytes end64 = region_read(zip, end_at, end64_buffer, sizeof end64_buffer);
        if (!bytes_start_with(end64, END64_MAGIC))
            return false;
        offset = bytes_number(end64, END64_DIRECTORY_OFFSET, 8);
        length = bytes_number(end64, END64_DIRECTORY_LENGTH, 8);
    }
    /* An end record that does not follow its directory belongs to a stored member, or is part of a comment.
     */
    return region_slice(zip, offset, length, directory) && offset + length == end_at;
}

/* The end record comes last, apart from a comment of up to 64 KiB. */
static bool find_directory(struct region zip, struct region *directory)
{
    char buffer[END_SIZE + UINT16_MAX];
    uint64_t tail_at = zip.size - MIN(zip.size, sizeof buffer);
    struct bytes tail = region_read(zip, tail_at, buffer, sizeof buffer);
    for (size_t length = END_SIZE; length <= tail.size; length++) {
        struct bytes end = bytes_from(tail, tail.size - length);
        if (bytes_start_with(end, END_MAGIC) &&
            directory_from_end(zip, end, tail_at + tail.size - length, directory))
            return true;
    }
    return false;
}

static struct bytes zip64_fields(struct bytes extra)
{
    for (struct bytes field; bytes_slice(extra, 4, bytes_number(extra, 2, 2), &field);
         extra = bytes_from(extra, 4 + field.size))
        if (bytes_number(extra, 0, 2) == EXTRA_ZIP64)
            return field;
    return (struct bytes){0};
}

/* A field that is all ones means that the value is the next one in WIDE, the zip64 fields. */
static uint64_t read_size(struct bytes entry, size_t field, struct bytes *wide)
{
    uint64_t size = bytes_number(entry, field, 4);
    if (size == UINT32_MAX) {
        size = bytes_number(*wide, 0, 8);
        *wide = bytes_from(*wide, 8);
    }
    return size;
}

/* Moves *DIRECTORY past the entry. */
static bool read_entry(struct region zip, struct bytes *directory, struct zip_member *member)
{
    struct bytes entry = *directory, extra;
    if (entry.size < ENTRY_SIZE || !bytes_start_with(entry, ENTRY_MAGIC) ||
        !bytes_slice(entry, ENTRY_SIZE, bytes_number(entry, ENTRY_NAME_LENGTH, 2), &member->name) ||
        !bytes_slice(entry, ENTRY_SIZE + member->name.size, bytes_number(entry, ENTRY_EXTRA_LENGTH, 2),
                     &extra))
        return false;
    *directory = bytes_from(entry, ENTRY_SIZE + member->name.size + extra.size +
                                       bytes_number(entry, ENTRY_COMMENT_LENGTH, 2));
    member->is_encrypted = bytes_number(entry, ENTRY_FLAGS, 2) & FLAG_ENCRYPTED;
    member->method = (unsigned)bytes_number(entry, ENTRY_METHOD, 2);
    member->crc = (uint32_t)bytes_number(entry, ENTRY_CRC, 4);

    struct bytes wide = zip64_fields(extra);
    member->size = read_size(entry, ENTRY_LENGTH, &wide);
    uint64_t packed_size = read_size(entry, ENTRY_PACKED_LENGTH, &wide);
    uint64_t local_at = read_size(entry, ENTRY_LOCAL_OFFSET, &wide);
    char buffer[LOCAL_SIZE];
    struct bytes local = region_read(zip, local_at, buffer, sizeof buffer);
    return local.size == LOCAL_SIZE && bytes_start_with(local, LOCAL_MAGIC) &&
           region_slice(zip,
                        local_at + LOCAL_SIZE + bytes_number(local, LOCAL_NAME_LENGTH, 2) +
                            bytes_number(local, LOCAL_EXTRA_LENGTH, 2),
                        packed_size, &member->packed);
}

static bool visit_entries(struct region zip, struct bytes directory, zip_visitor *visit, void *context)
{
    for (uint64_t total_packed = 0; directory.size;) {
        struct zip_member member;
        /* Members that overlap would have the same bytes expanded over and over. */
        if (!read_entry(zip, &directory, &member) || (total_packed += member.packed.size) > zip.size)
            return false;
        visit(&member, context);
    }
    return true;
}

bool zip_visit(struct region zip, zip_visitor *visit, void *context)
{
    struct region directory;
    if (!find_directory(zip, &directory))
        return false;
    struct bytes entries = region_map(directory);
    bool is_whole = entries.data && visit_entries(zip, entries, visit, context);
    region_unmap(directory, entries);
    return is_whole;
}

const char *zip_unsupported(const struct zip_member *member)
{
    if (member->is_encrypted)
        return "it is encrypted";
    if (member->method == METHOD_STORED || member->method == METHOD_DEFLATED)
        return NULL;
    return format("it is packed by zip method %u; hipshim reads stored and deflated members", member->method);
}

struct extraction {
    const struct zip_member *member;
    z_stream stream;
    uint64_t read;
    char input[CHUNK_SIZE], output[CHUNK_SIZE];
};

/* Up to SIZE more bytes of the member. Empty at the end, and after damage. */
static struct bytes next_chunk(struct extraction *state, size_t size)
{
    z_stream *stream = &state->stream;
    if (state->member->method == METHOD_STORED) {
        struct bytes chunk = region_read(state->member->packed, state->read, state->output, size);
        state->read += chunk.size;
        return chunk;
    }
    stream->next_out = (Bytef *)state->output;
    stream->avail_out = (uInt)size;
    for (int outcome = Z_OK; outcome == Z_OK && stream->avail_out; outcome = inflate(stream, Z_NO_FLUSH)) {
        if (stream->avail_in)
            continue;
        struct bytes input = region_read(state->member->packed, state->read, state->input,
                                         state->read ? CHUNK_SIZE : FIRST_CHUNK_SIZE);
        state->read += input.size;
        stream->next_in = (const Bytef *)input.data;
        stream->avail_in = (uInt)input.size;
    }
    return (struct bytes){state->output, size - stream->avail_out};
}

static const char *copy_chunks(struct extraction *state, struct region out)
{
    uLong crc = 0;
    for (uint64_t written = 0; written < out.size;) {
        struct bytes chunk = next_chunk(state, MIN(out.size - written, CHUNK_SIZE));
        if (!chunk.size)
            return "its packed data is cut short or damaged";
        if (!region_write(out, written, chunk))
            return format("cannot expand its %ju bytes in TMPDIR: %s", (uintmax_t)out.size, strerror(errno));
        crc = crc32(crc, (const Bytef *)chunk.data, (uInt)chunk.size);
        written += chunk.size;
    }
    return out.size == state->member->size && crc != state->member->crc ? "its checksum is wrong" : NULL;
}

const char *zip_extract(const struct zip_member *member, struct region out)
{
    const char *problem = zip_unsupported(member);
    if (problem)
        return problem;
    struct extraction state; /* not zeroed as a whole, because the buffers are large */
    state.member = member;
    state.stream = (z_stream){0};
    state.read = 0;
    if (inflateInit2(&state.stream, -MAX_WBITS) != Z_OK)
        return strerror(ENOMEM);
    problem = copy_chunks(&state, out);
    inflateEnd(&state.stream);
    return problem;
}
