#include "tool/readers/zip.h"

#include "base/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <sys/param.h>

#define MEMBER_MAGIC "PK\3\4"
#define ENTRY_MAGIC "PK\1\2"
#define END_MAGIC "PK\5\6"

enum {
    CHUNK_SIZE = 64 << 10,
    END_SIZE = 22,
    ENTRY_SYSTEM = 5, /* the offset of the system that made a directory entry */
    UNKNOWN_SYSTEM = 0xff,
};

struct source {
    struct region zip;
    int64_t position;
    bool has_read_first_member;
    char chunk[CHUNK_SIZE];
};

bool is_zip(struct bytes file)
{
    return bytes_start_with(file, MEMBER_MAGIC) || bytes_start_with(file, END_MAGIC);
}

const char *zip_problem(struct archive *reader)
{
    /* libarchive marks the errors that are not the system's with these two, or with -1. */
    int cause = archive_errno(reader);
    if (cause > 0 && cause != EILSEQ && cause != EINVAL)
        return strerror(cause);
    return archive_error_string(reader) ? text_trim(archive_error_string(reader))
                                        : "its data is cut short or damaged";
}

int zip_next_member(struct archive *reader, struct zip_member *member)
{
    /* libarchive converts names to the locale's character set, and drops those that do not fit. */
    static locale_t utf8;
    utf8 = utf8 ? utf8 : newlocale(LC_CTYPE_MASK, "C.UTF-8", 0);
    locale_t usual = uselocale(utf8);
    struct archive_entry *entry;
    int outcome;
    do
        outcome = archive_read_next_header(reader, &entry);
    while ((outcome == ARCHIVE_OK || outcome == ARCHIVE_WARN) && archive_entry_filetype(entry) != AE_IFREG);
    if (outcome == ARCHIVE_OK || outcome == ARCHIVE_WARN) {
        const char *name = archive_entry_pathname(entry);
        *member =
            (struct zip_member){name ? name : "?", (uint64_t)archive_entry_size(entry), .reader = reader};
        /* libarchive only warns if the directory's checksum or sizes are not the member's. pip fails. */
        if (outcome == ARCHIVE_WARN && !archive_entry_is_encrypted(entry) &&
            after_prefix(zip_problem(reader), "Inconsistent"))
            member->problem = "its checksum or size differs from that in the zip file's directory";
        outcome = ARCHIVE_OK;
    }
    uselocale(usual);
    return outcome;
}

/* pip writes each member as a file unless its name ends in a slash. libarchive withholds the contents of one
 * with the mode of a link or a folder, but ignores the modes of a system that it does not know. */
static void hide_modes(struct source *source, size_t size)
{
    char before[ENTRY_SYSTEM];
    for (size_t i = 0; i < size; i++) {
        uint64_t entry_at = (uint64_t)source->position + i - ENTRY_SYSTEM;
        struct bytes entry = i < ENTRY_SYSTEM
                                 ? region_read(source->zip, entry_at, before, sizeof before)
                                 : (struct bytes){source->chunk + i - ENTRY_SYSTEM, ENTRY_SYSTEM};
        if (bytes_start_with(entry, ENTRY_MAGIC))
            source->chunk[i] = (char)UNKNOWN_SYSTEM;
    }
}

static la_ssize_t read_source(struct archive *reader, void *context, const void **data)
{
    (void)reader;
    struct source *source = context;
    size_t size = region_read(source->zip, (uint64_t)source->position, source->chunk, CHUNK_SIZE).size;
    source->has_read_first_member |= source->position == 0;
    if (!source->has_read_first_member) /* so this is the directory */
        hide_modes(source, size);
    source->position += (int64_t)size;
    *data = source->chunk;
    return (la_ssize_t)size;
}

static la_int64_t seek_source(struct archive *reader, void *context, la_int64_t offset, int whence)
{
    (void)reader;
    struct source *source = context;
    int64_t size = (int64_t)source->zip.size;
    int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? source->position : size;
    if (offset < -base || offset > size - base)
        return ARCHIVE_FATAL;
    return source->position = base + offset;
}

static void read_start(struct zip_member *member, char buffer[static ZIP_START_SIZE])
{
    size_t wanted = MIN(member->size, ZIP_START_SIZE);
    la_ssize_t got = archive_read_data(member->reader, buffer, wanted);
    member->start = (struct bytes){buffer, (size_t)MAX(got, 0)};
    member->problem = member->start.size < wanted ? zip_problem(member->reader) : NULL;
    member->is_unsupported = got == ARCHIVE_FAILED;
}

static bool visit_members(struct archive *reader, zip_visitor *visit, void *context)
{
    char buffer[ZIP_START_SIZE];
    for (int64_t read_up_to = 0;; read_up_to = archive_filter_bytes(reader, 0)) {
        struct zip_member member;
        int outcome = zip_next_member(reader, &member);
        if (outcome != ARCHIVE_OK)
            return outcome == ARCHIVE_EOF;
        /* Members that overlap would have the same bytes expanded over and over. */
        if (archive_filter_bytes(reader, 0) <= read_up_to)
            return false;
        if (!member.problem)
            read_start(&member, buffer);
        visit(&member, context);
    }
}

bool zip_visit(struct region zip, zip_visitor *visit, void *context)
{
    struct source source = {.zip = zip};
    /* libarchive does not know a zip with no member. */
    if (bytes_start_with(region_read(zip, 0, source.chunk, END_SIZE), END_MAGIC))
        return zip.size >= END_SIZE;
    struct archive *reader = archive_read_new();
    if (!reader)
        return false;
    /* This reader goes by the directory at the end, as pip does, and so notices a file that is cut short. */
    archive_read_support_format_zip_seekable(reader);
    archive_read_set_seek_callback(reader, seek_source);
    bool is_whole = archive_read_open(reader, &source, NULL, read_source, NULL) == ARCHIVE_OK;
    source.has_read_first_member = false;
    is_whole = is_whole && visit_members(reader, visit, context);
    archive_read_free(reader);
    /* Otherwise the file was cut, and the directory that was found is that of a zip which it stores. */
    return is_whole && source.has_read_first_member;
}

const char *zip_extract(const struct zip_member *member, struct region out)
{
    char buffer[CHUNK_SIZE];
    uint64_t written = 0;
    struct bytes chunk = member->start;
    while (chunk.size && chunk.size <= out.size - written) {
        if (!region_write(out, written, chunk))
            return format("cannot expand its %ju bytes in TMPDIR: %s", (uintmax_t)out.size, strerror(errno));
        written += chunk.size;
        la_ssize_t got = archive_read_data(member->reader, buffer, sizeof buffer);
        if (got < 0)
            return zip_problem(member->reader);
        chunk = (struct bytes){buffer, (size_t)got};
    }
    return written == out.size && !chunk.size ? NULL : "its size is not the one that the zip file states";
}
