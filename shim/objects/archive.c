/* libelf is not used here: it cannot read thin archives, and does not notice that an archive is cut short. */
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

/* The decimal number at the start of FIELD. */
static size_t decimal(const char *field, size_t width)
{
    size_t number = 0;
    for (size_t i = 0; i < width && field[i] >= '0' && field[i] <= '9'; i++)
        number = number * 10 + (size_t)(field[i] - '0');
    return number;
}

/* NAME holds PATH_MAX bytes. A BSD long name comes before the content, and is removed from *MEMBER. */
static void read_name(const struct ar_hdr *header, struct bytes long_names, struct region *member, char *name)
{
    struct bytes field = {header->ar_name, sizeof header->ar_name};
    const char *terminators = "/";
    if (bytes_start_with(field, "/")) {
        field = bytes_from(long_names, decimal(field.data + 1, field.size - 1));
        terminators = "\n";
    } else if (bytes_start_with(field, "#1/")) {
        size_t size = decimal(field.data + 3, field.size - 3);
        field = region_read(*member, 0, name, MIN(size, PATH_MAX - 1));
        region_slice(*member, size, member->size - size, member);
    }
    size_t length = 0;
    for (; length < MIN(field.size, PATH_MAX - 1) && !strchr(terminators, field.data[length]); length++)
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

static uint64_t index_number(struct region index, uint64_t position)
{
    char field[4];
    return __builtin_bswap32((uint32_t)bytes_number(region_read(index, position * 4, field, 4), 0, 4));
}

/* Only the index shows that an archive was cut between two members. It has a count, and then offsets. */
static bool index_fits(struct region index, uint64_t archive_size)
{
    uint64_t count = index.size < 4 ? 0 : index_number(index, 0);
    return !count || index_number(index, count) < archive_size;
}

struct walk {
    const char *path;
    struct region archive;
    member_region_visitor *visit;
    void *context;
    bool is_thin, stopped;
    struct region name_table;
    struct bytes long_names; /* the same, mapped */
};

/* This and the next two return false if the archive is damaged. */
static bool read_table(struct walk *walk, const struct ar_hdr *header, struct region table, bool is_first)
{
    if (header->ar_name[1] == '/' && !walk->long_names.data) {
        walk->name_table = table;
        walk->long_names = region_map(table);
        return walk->long_names.data;
    }
    /* Windows libraries have a second index of the same name, in another format. */
    return header->ar_name[1] != ' ' || !is_first || index_fits(table, walk->archive.size);
}

static bool read_member(struct walk *walk, const struct ar_hdr *header, struct region member)
{
    char name[PATH_MAX];
    read_name(header, walk->long_names, &member, name);
    if (walk->is_thin && !region_open(*name == '/' ? name : path_join(dir_name(walk->path), name), &member))
        return false;
    walk->stopped = !walk->visit(name, member, walk->context);
    if (walk->is_thin)
        region_close(member);
    return true;
}

static bool read_members(struct walk *walk)
{
    for (uint64_t at = SARMAG; at < walk->archive.size && !walk->stopped;) {
        struct ar_hdr header;
        struct region member;
        if (region_read(walk->archive, at, &header, sizeof header).size < sizeof header ||
            memcmp(header.ar_fmag, ARFMAG, 2) != 0)
            return false;
        bool is_table = header.ar_name[0] == '/' && !isdigit((unsigned char)header.ar_name[1]);
        size_t size = walk->is_thin && !is_table ? 0 : decimal(header.ar_size, sizeof header.ar_size);
        if (!region_slice(walk->archive, at + sizeof header, size, &member) ||
            !(is_table ? read_table(walk, &header, member, at == SARMAG)
                       : read_member(walk, &header, member)))
            return false;
        at += sizeof header + size + size % 2;
    }
    return true;
}

bool archive_visit_regions(const char *path, struct region archive, member_region_visitor *visit,
                           void *context)
{
    char magic[SARMAG];
    struct walk walk = {.path = path,
                        .archive = archive,
                        .visit = visit,
                        .context = context,
                        .is_thin = is_thin_archive(region_read(archive, 0, magic, sizeof magic))};
    bool is_whole = read_members(&walk);
    region_unmap(walk.name_table, walk.long_names);
    return is_whole;
}

struct mapped_walk {
    member_visitor *visit;
    void *context;
};

static bool visit_mapped(const char *name, struct region member, void *context)
{
    const struct mapped_walk *walk = context;
    return walk->visit(name, region_map(member), walk->context);
}

bool archive_visit(const char *path, struct bytes archive, member_visitor *visit, void *context)
{
    return archive_visit_regions(path, region_of(archive), visit_mapped,
                                 &(struct mapped_walk){visit, context});
}
