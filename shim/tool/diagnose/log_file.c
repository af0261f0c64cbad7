#include "tool/diagnose/log_file.h"

#include "base/message.h"
#include "tool/readers/zip.h"

#include <archive.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    PIECE_SIZE = 64 << 10,
    /* A zip or a compressed file can be made to contain itself. */
    DEEPEST_NESTING = 3,
    MOST_COMPRESSIONS = 2,
};

struct reading {
    struct diagnosis *diagnosis;
    const char *name;
    unsigned depth;
    size_t *logs_read;
};

static const char *read_stream(const struct reading *reading, struct archive *reader, int opened);

/* Read as text, these would seem to be logs with no error. */
static const char *why_it_is_no_log(struct bytes start)
{
    if (bytes_start_with(start, "7z\xbc\xaf") || bytes_start_with(start, "Rar!\x1a"))
        return "it is a 7z or rar archive; unpack it first";
    if (bytes_start_with(start, "\x89PNG") || bytes_start_with(start, "\xff\xd8\xff") ||
        bytes_start_with(start, "%PDF-"))
        return "it is a picture or a PDF file, not text";
    return NULL;
}

/* Filters are named one by one, since some of the others start programs. */
static struct archive *new_reader(void)
{
    struct archive *reader = archive_read_new();
    if (!reader)
        fail(EXIT_NO_MEMORY, "out of memory");
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_compress(reader);
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_lz4(reader);
    archive_read_support_filter_lzip(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_zstd(reader);
    archive_read_support_format_zip_streamable(reader);
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
    return reader;
}

struct member_source {
    struct archive *zip;
    const char *problem;
    char piece[PIECE_SIZE];
};

static la_ssize_t read_from_member(struct archive *reader, void *context, const void **data)
{
    (void)reader;
    struct member_source *source = context;
    la_ssize_t size = archive_read_data(source->zip, source->piece, PIECE_SIZE);
    if (size < 0 && !source->problem)
        source->problem = zip_problem(source->zip);
    *data = source->piece;
    return size < 0 ? ARCHIVE_FATAL : size;
}

static void read_member(struct reading reading, const struct zip_member *member)
{
    reading.name = format("%s(%s)", reading.name, member->name);
    reading.depth++;
    struct member_source source = {.zip = member->reader};
    struct archive *reader = new_reader();
    const char *problem =
        read_stream(&reading, reader, archive_read_open(reader, &source, NULL, read_from_member, NULL));
    if (source.problem || problem)
        say("warning: cannot read %s: %s", reading.name, source.problem ? source.problem : problem);
}

/* Like all the readers here, it returns NULL or what is wrong. OUTCOME is that of reading MEMBER's header. */
static const char *read_zip(const struct reading *reading, struct archive *zip, struct zip_member member,
                            int outcome)
{
    size_t logs_before = *reading->logs_read;
    if (reading->depth == DEEPEST_NESTING)
        return "it is a zip inside too many others";
    for (; outcome == ARCHIVE_OK; outcome = zip_next_member(zip, &member))
        read_member(*reading, &member);
    if (outcome != ARCHIVE_EOF)
        return "it is a damaged or incomplete zip";
    return *reading->logs_read == logs_before ? "it is a zip with no log that can be read" : NULL;
}

static const char *read_text(const struct reading *reading, struct archive *reader)
{
    static char piece[PIECE_SIZE];
    la_ssize_t size = archive_read_data(reader, piece, PIECE_SIZE);
    const char *problem =
        size < 0 ? zip_problem(reader) : why_it_is_no_log((struct bytes){piece, (size_t)size});
    if (problem)
        return problem;
    for (; size > 0; size = archive_read_data(reader, piece, PIECE_SIZE))
        diagnosis_read(reading->diagnosis, reading->name, piece, (size_t)size);
    diagnosis_end_source(reading->diagnosis);
    ++*reading->logs_read;
    return size < 0 ? zip_problem(reader) : NULL;
}

/* Frees READER. OPENED is the outcome of opening it. */
static const char *read_stream(const struct reading *reading, struct archive *reader, int opened)
{
    struct zip_member first = {0};
    int outcome = opened == ARCHIVE_OK ? zip_next_member(reader, &first) : opened;
    const char *problem = NULL;
    if (archive_filter_count(reader) > MOST_COMPRESSIONS + 1) /* the file itself counts as one */
        problem = "it is compressed too many times over";
    else if (archive_format(reader) == ARCHIVE_FORMAT_ZIP)
        problem = read_zip(reading, reader, first, outcome);
    else if (outcome != ARCHIVE_EOF)
        problem = outcome == ARCHIVE_OK ? read_text(reading, reader) : zip_problem(reader);
    archive_read_free(reader);
    return problem;
}

void read_log_file(struct diagnosis *diagnosis, const char *path)
{
    bool is_stdin = equal(path, "-");
    size_t logs_read = 0;
    struct reading reading = {diagnosis, is_stdin ? "stdin" : path, 0, &logs_read};
    if (is_stdin && isatty(STDIN_FILENO))
        say("paste the build's output, then press Ctrl-D; or name a file");
    int fd = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        fail(EXIT_USAGE, "cannot read %s: %s", reading.name, strerror(errno));
    struct archive *reader = new_reader();
    const char *problem = read_stream(&reading, reader, archive_read_open_fd(reader, fd, PIECE_SIZE));
    close(fd);
    if (problem)
        fail(EXIT_USAGE, "cannot read %s: %s", reading.name, problem);
}
