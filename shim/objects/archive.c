/* Not through libelf, which knows no thin archives and does not tell a cut archive from a whole one. */
#include "objects/archive.h"

#include "base/files.h"

#include <ar.h>
#include <stdlib.h>

#define THIN_MAGIC "!<thin>\n"

bool is_archive(struct bytes file)
{
    return bytes_start_with(file, ARMAG) || bytes_start_with(file, THIN_MAGIC);
}

static const char *member_name(const char *field, struct bytes long_names)
{
    size_t offset = *field == '/' ? strtoul(field + 1, NULL, 10) : long_names.size;
    if (offset >= long_names.size)
        return text_copy(field, strcspn(field, "/"));
    const char *start = long_names.data + offset, *end = memchr(start, '\n', long_names.size - offset);
    return end && end > start ? text_copy(start, (size_t)(end - start) - 1) : field;
}

bool archive_visit(const char *path, struct bytes archive, member_visitor *visit, void *context)
{
    bool thin = bytes_start_with(archive, THIN_MAGIC);
    struct bytes long_names = {0};
    for (size_t at = SARMAG; at < archive.size;) {
        const struct ar_hdr *header = (const void *)(archive.data + at);
        if (archive.size - at < sizeof *header || memcmp(header->ar_fmag, ARFMAG, 2) != 0)
            return false;
        at += sizeof *header;
        const char *field = text_trim(text_copy(header->ar_name, sizeof header->ar_name));
        struct bytes member = {archive.data + at,
                               strtoul(text_copy(header->ar_size, sizeof header->ar_size), NULL, 10)};
        bool is_index = equal(field, "/") || equal(field, "//") || equal(field, "/SYM64/");
        const char *name = is_index ? field : member_name(field, long_names);
        if (thin && !is_index) {
            member = bytes_map(*name == '/' ? name : path_join(dir_name(path), name));
            if (!member.size)
                return false;
        } else if (member.size <= archive.size - at) {
            at += member.size + member.size % 2;
        } else {
            return false;
        }
        if (equal(field, "//"))
            long_names = member;
        if (!is_index && !visit(name, member, context))
            break;
    }
    return true;
}
