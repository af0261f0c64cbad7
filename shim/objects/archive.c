/* Not through libelf, which knows no thin archives and does not tell a cut archive from a whole one. */
#include "objects/archive.h"

#include "base/files.h"

#include <ar.h>
#include <ctype.h>
#include <limits.h>
#include <sys/param.h>

#define THIN_MAGIC "!<thin>\n"

bool is_thin_archive(struct bytes file)
{
    return bytes_start_with(file, THIN_MAGIC);
}

bool is_archive(struct bytes file)
{
    return bytes_start_with(file, ARMAG) || is_thin_archive(file);
}

/* The digits with which FIELD starts. */
static size_t decimal(const char *field, size_t width)
{
    size_t number = 0;
    for (size_t i = 0; i < width && field[i] >= '0' && field[i] <= '9'; i++)
        number = number * 10 + (size_t)(field[i] - '0');
    return number;
}

/* NAME holds PATH_MAX bytes. BSD's long names stand before the content, and leave *MEMBER. */
static void read_name(const struct ar_hdr *header, struct bytes long_names, struct bytes *member, char *name)
{
    struct bytes field = {header->ar_name, sizeof header->ar_name};
    const char *stops = "/";
    if (bytes_start_with(field, "/")) {
        field = bytes_from(long_names, decimal(field.data + 1, field.size - 1));
        stops = "\n";
    } else if (bytes_start_with(field, "#1/")) {
        bytes_slice(*member, 0, decimal(field.data + 3, field.size - 3), &field);
        *member = bytes_from(*member, field.size);
    }
    size_t length = 0;
    for (; length < MIN(field.size, PATH_MAX - 1) && !strchr(stops, field.data[length]); length++)
        name[length] = field.data[length];
    while (length && strchr(" /", name[length - 1]))
        length--;
    name[length] = '\0';
}

struct bytes archive_symbol_index(struct bytes archive)
{
    struct bytes header, index = {0};
    if (bytes_slice(archive, SARMAG, sizeof(struct ar_hdr), &header) &&
        (bytes_start_with(header, "/ ") || bytes_start_with(header, "/SYM64/"))) {
        const struct ar_hdr *fields = (const void *)header.data;
        bytes_slice(archive, SARMAG + header.size, decimal(fields->ar_size, sizeof fields->ar_size), &index);
    }
    return index;
}

/* A cut between two members shows only in the index, whose numbers are big-endian. */
static bool index_fits(struct bytes index, size_t archive_size)
{
    if (index.size < 4)
        return true;
    uint64_t count = __builtin_bswap32((uint32_t)bytes_number(index, 0, 4));
    return !count || __builtin_bswap32((uint32_t)bytes_number(index, count * 4, 4)) < archive_size;
}

bool archive_visit(const char *path, struct bytes archive, member_visitor *visit, void *context)
{
    bool thin = is_thin_archive(archive);
    struct bytes long_names = {0};
    for (size_t at = SARMAG; at < archive.size;) {
        const struct ar_hdr *header = (const void *)(archive.data + at);
        if (archive.size - at < sizeof *header || memcmp(header->ar_fmag, ARFMAG, 2) != 0)
            return false;
        at += sizeof *header;
        bool is_table = header->ar_name[0] == '/' && !isdigit((unsigned char)header->ar_name[1]);
        size_t size = thin && !is_table ? 0 : decimal(header->ar_size, sizeof header->ar_size);
        struct bytes member;
        if (!bytes_slice(archive, at, size, &member))
            return false;
        at += size + size % 2;
        if (is_table) {
            if (header->ar_name[1] == '/')
                long_names = member;
            else if (header->ar_name[1] == ' ' && !index_fits(member, archive.size))
                return false;
            continue;
        }
        char name[PATH_MAX];
        read_name(header, long_names, &member, name);
        if (thin && !(member = bytes_map(*name == '/' ? name : path_join(dir_name(path), name))).size)
            return false;
        if (!visit(name, member, context))
            break;
    }
    return true;
}
