/* Not through a library: Debian 12 has no static libzip, its minizip misreads zip64, and libarchive would
 * bring three more libraries into every compile. */
#include "objects/zip.h"

#include "base/text.h"
#include "objects/expand.h"

#include <sys/param.h>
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

    LOCATOR_END64_OFFSET = 8,
    LOCATOR_SIZE = 20,
};

enum {
    FLAG_ENCRYPTED = 1,
    EXTRA_ZIP64 = 1,
    METHOD_STORED = 0,
    METHOD_DEFLATED = 8,
};

bool is_zip(struct bytes file)
{
    return bytes_start_with(file, LOCAL_MAGIC) || bytes_start_with(file, END_MAGIC);
}

static bool directory_from_end(struct bytes zip, size_t end_at, struct bytes *directory)
{
    struct bytes end = bytes_from(zip, end_at), locator = bytes_from(zip, end_at - LOCATOR_SIZE);
    uint64_t offset = bytes_number(end, END_DIRECTORY_OFFSET, 4);
    uint64_t length = bytes_number(end, END_DIRECTORY_LENGTH, 4);
    if (bytes_start_with(locator, LOCATOR_MAGIC)) {
        end_at = bytes_number(locator, LOCATOR_END64_OFFSET, 8);
        end = bytes_from(zip, end_at);
        if (!bytes_start_with(end, END64_MAGIC))
            return false;
        offset = bytes_number(end, END64_DIRECTORY_OFFSET, 8);
        length = bytes_number(end, END64_DIRECTORY_LENGTH, 8);
    }
    /* An end record that does not follow its directory is that of a stored member, or part of a comment. */
    return bytes_slice(zip, offset, length, directory) && offset + length == end_at;
}

static bool find_directory(struct bytes zip, struct bytes *directory)
{
    for (size_t tail = END_SIZE; tail <= MIN(zip.size, END_SIZE + UINT16_MAX); tail++)
        if (bytes_start_with(bytes_from(zip, zip.size - tail), END_MAGIC) &&
            directory_from_end(zip, zip.size - tail, directory))
            return true;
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

/* A field that is all ones stands for the next of the WIDE ones. */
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
static bool read_entry(struct bytes zip, struct bytes *directory, struct zip_member *member)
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
    struct bytes local = bytes_from(zip, read_size(entry, ENTRY_LOCAL_OFFSET, &wide));
    return local.size >= LOCAL_SIZE && bytes_start_with(local, LOCAL_MAGIC) &&
           bytes_slice(local,
                       LOCAL_SIZE + bytes_number(local, LOCAL_NAME_LENGTH, 2) +
                           bytes_number(local, LOCAL_EXTRA_LENGTH, 2),
                       packed_size, &member->packed);
}

bool zip_visit(struct bytes zip, zip_visitor *visit, void *context)
{
    struct bytes directory;
    if (!find_directory(zip, &directory))
        return false;
    for (size_t packed_in_all = 0; directory.size;) {
        struct zip_member member;
        /* Members that overlap would have the same bytes expanded over and over. */
        if (!read_entry(zip, &directory, &member) || (packed_in_all += member.packed.size) > zip.size)
            return false;
        visit(&member, context);
        bytes_passed(member.packed);
    }
    return true;
}

static uint32_t checksum(const char *data, size_t size)
{
    uLong crc = 0;
    for (size_t at = 0; at < size; at += BYTES_STEP) {
        crc = crc32(crc, (const Bytef *)data + at, (uInt)MIN(size - at, BYTES_STEP));
        bytes_passed((struct bytes){data, BYTES_STEP});
    }
    return (uint32_t)crc;
}

const char *zip_extract(const struct zip_member *member, char *out, size_t size)
{
    if (member->is_encrypted)
        return "it is encrypted";
    if (member->method != METHOD_STORED && member->method != METHOD_DEFLATED)
        return format("it is packed by zip method %u; hipshim reads stored and deflated members",
                      member->method);
    enum packing packing = member->method == METHOD_STORED ? PACKING_NONE : PACKING_DEFLATE;
    if (!can_expand_to(packing, member->packed, member->size) ||
        expand(packing, member->packed, out, size).written != size)
        return "its packed data is cut short or damaged";
    return size == member->size && checksum(out, size) != member->crc ? "its checksum is wrong" : NULL;
}
