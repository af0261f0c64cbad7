#include "tool/diagnose/log_file.h"

#include "base/files.h"
#include "base/message.h"
#include "tool/readers/zip.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/param.h>
#include <unistd.h>
#include <zlib.h>

enum {
    PIECE_SIZE = 64 << 10,
    DEEPEST_NESTING = 3 /* a zip can be made to contain itself */
};

#define GZIP_MAGIC "\x1f\x8b"

struct reading {
    struct diagnosis *diagnosis;
    const char *name;
    unsigned depth;
    size_t *logs_read;
};

static const char *read_descriptor(const struct reading *reading, int fd, const char *path);

/* Why a file that starts with START cannot be read, or NULL. */
static const char *unreadable_format(struct bytes start)
{
    static const struct {
        const char *magic, *problem;
    } formats[] = {
        {"\xfd\x37zXZ", "it is packed with xz; pipe it through `xz -dc`"},
        {"\x28\xb5\x2f\xfd", "it is packed with zstd; pipe it through `zstd -dc`"},
        {"BZh", "it is packed with bzip2; pipe it through `bzip2 -dc`"},
        {"\x04\x22\x4d\x18", "it is packed with lz4; pipe it through `lz4 -dc`"},
        {"LZIP", "it is packed with lzip; pipe it through `lzip -dc`"},
        {"\x1f\x9d", "it is packed with compress; pipe it through `gzip -dc`"},
        {GZIP_MAGIC, "it is packed with gzip twice; pipe it through `gzip -dc`"},
        {"7z\xbc\xaf\x27\x1c", "it is a 7z archive; unpack it first"},
        {"Rar!\x1a\x07", "it is a rar archive; unpack it first"},
        {"\x89PNG", "it is a PNG picture, not text"},
        {"\xff\xd8\xff", "it is a JPEG picture, not text"},
        {"%PDF-", "it is a PDF file, not text"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (bytes_start_with(start, formats[i].magic))
            return formats[i].problem;
    return NULL;
}

/* A descriptor from which CONTENT, a whole scratch region, can be read; or -1. */
static int descriptor_of(struct region content)
{
    if (content.data)
        return memory_file(content.data, content.size);
    return lseek(content.fd, 0, SEEK_SET) == 0 ? dup(content.fd) : -1;
}

static void read_member(const struct zip_member *member, void *context)
{
    if (!member->size)
        return;
    struct reading reading = *(const struct reading *)context;
    reading.name = format("%s(%.*s)", reading.name, (int)member->name.size, member->name.data);
    reading.depth++;
    struct region content;
    bool has_room = region_open_scratch(member->size, &content);
    const char *problem = has_room ? zip_extract(member, content) : strerror(errno);
    if (has_room && !problem)
        problem = read_descriptor(&reading, descriptor_of(content), NULL);
    if (problem)
        say("warning: cannot read %s: %s", reading.name, problem);
    if (has_room)
        region_close(content);
}

/* Like all the readers here, it returns NULL or what is wrong. */
static const char *read_zip(const struct reading *reading, struct region zip)
{
    struct reading context = *reading;
    size_t logs_before = *reading->logs_read;
    if (reading->depth == DEEPEST_NESTING)
        return "it is a zip inside too many others";
    if (!zip_visit(zip, read_member, &context))
        return "it is a damaged or incomplete zip";
    return *reading->logs_read == logs_before ? "it is a zip with no log that can be read" : NULL;
}

/* A zip's index is at its end, so one that is not a file of its own is first copied to one. */
static const char *read_zip_stream(const struct reading *reading, gzFile file, char *piece, int size,
                                   const char *path)
{
    struct region zip;
    if (!path || !gzdirect(file) || !region_open(path, &zip)) {
        zip = (struct region){.fd = open_scratch_file()};
        for (; size > 0; size = gzread(file, piece, PIECE_SIZE)) {
            if (zip.fd < 0 || !region_write(zip, zip.size, (struct bytes){piece, (size_t)size}))
                fail(EXIT_USAGE, "cannot copy %s to TMPDIR: %s", reading->name, strerror(errno));
            zip.size += (size_t)size;
        }
    }
    const char *problem = read_zip(reading, zip);
    region_close(zip);
    return problem;
}

static const char *read_text_stream(const struct reading *reading, gzFile file, char *piece, int size)
{
    for (; size > 0; size = gzread(file, piece, PIECE_SIZE))
        diagnosis_read(reading->diagnosis, reading->name, piece, (size_t)size);
    int error, cause = errno;
    gzerror(file, &error);
    diagnosis_end_source(reading->diagnosis);
    ++*reading->logs_read;
    return size == 0 ? NULL : error == Z_ERRNO ? strerror(cause) : "damaged gzip data";
}

/* Closes FD. zlib passes on what is not compressed. */
static const char *read_descriptor(const struct reading *reading, int fd, const char *path)
{
    static char piece[PIECE_SIZE];
    gzFile file = fd < 0 ? NULL : gzdopen(fd, "r");
    if (!file)
        return strerror(errno);
    int size = gzread(file, piece, PIECE_SIZE);
    struct bytes start = {piece, (size_t)MAX(size, 0)};
    const char *problem = unreadable_format(start);
    if (!problem)
        problem = is_zip(start) ? read_zip_stream(reading, file, piece, size, path)
                                : read_text_stream(reading, file, piece, size);
    gzclose(file);
    return problem;
}

void read_log_file(struct diagnosis *diagnosis, const char *path)
{
    bool is_stdin = equal(path, "-");
    size_t logs_read = 0;
    struct reading reading = {diagnosis, is_stdin ? "stdin" : path, 0, &logs_read};
    if (is_stdin && isatty(STDIN_FILENO))
        say("paste the build's output, then press Ctrl-D; or name a file");
    const char *problem = is_stdin ? read_descriptor(&reading, dup(STDIN_FILENO), NULL)
                                   : read_descriptor(&reading, open(path, O_RDONLY | O_CLOEXEC), path);
    if (problem)
        fail(EXIT_USAGE, "cannot read %s: %s", reading.name, problem);
}
