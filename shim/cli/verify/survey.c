#include "cli/verify/survey.h"

#include "base/files.h"
#include "cli/verify/examine.h"
#include "objects/zip.h"

#include <errno.h>
#include <regex.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    ZIP_DEPTH_LIMIT = 4,
    MEMBER_LIMIT_GIB = 64,
};

struct zip_walk {
    struct survey *survey;
    const char *name;
    int depth;
};

static void read_content(struct survey *survey, const char *name, struct bytes content, int zip_depth);

static void add_product(struct survey *survey, struct product found)
{
    struct product *product = alloc(sizeof *product);
    *product = found;
    *(survey->last ? &survey->last->next : &survey->products) = product;
    survey->last = product;
}

static void add_unreadable(struct survey *survey, const char *name, const char *reason)
{
    add_product(survey, (struct product){.name = name, .unreadable = reason});
}

static void begin_file(struct survey *survey, const char *name, size_t size)
{
    survey->file_count++;
    if (survey->before_file)
        survey->before_file(survey, name, size);
}

/* The name with the archs in it blanked, so that k_gfx90a.co and k_gfx1100.co get the same; NULL if it has
 * none. */
static const char *family_of(const struct survey *survey, const char *name)
{
    regex_t arch;
    if (regcomp(&arch, "gfx[0-9]+[a-f]?([-_][0-9])?([-_]generic)?([-_:](xnack|sramecc)[-+]?)*", REG_EXTENDED))
        return NULL;
    struct buffer family = {0};
    const char *rest = name + strlen(survey->root);
    for (regmatch_t match; regexec(&arch, rest, 1, &match, 0) == 0; rest += match.rm_eo)
        buffer_printf(&family, "%.*s*", (int)match.rm_so, rest);
    regfree(&arch);
    return family.size ? format("%s%s%s", survey->root, family.data, rest) : NULL;
}

static void read_product(struct survey *survey, const char *name, struct bytes content)
{
    struct product product = {.name = name};
    product_examine(&product, content);
    if (product.bundle_count && !product.is_host_file)
        product.family = family_of(survey, name);
    if (product.revision)
        add_product(survey, product);
}

/* Why a file that starts like no product must not be passed over, or NULL. */
static const char *objection_to(const struct survey *survey, const char *name, struct bytes start)
{
    if (name != survey->root && !ends_with(name, ".whl") && !is_spoilt_product(name, start))
        return NULL;
    return start.size ? "it is no object, archive, library, program, code object, bundle or wheel"
                      : "the file is empty";
}

static const char *unpack_member(const struct zip_walk *walk, const char *name,
                                 const struct zip_member *member)
{
    char first[PRODUCT_START_SIZE];
    struct bytes start = {first, MIN(member->size, sizeof first)};
    const char *problem = zip_extract(member, first, start.size);
    if (problem || (!is_product(start) && !is_zip(start)))
        return problem ? problem : objection_to(walk->survey, name, start);
    if (member->size > (uint64_t)MEMBER_LIMIT_GIB << 30)
        return format("it expands past the limit of %d GiB", MEMBER_LIMIT_GIB);
    char *room = bytes_map_scratch(member->size);
    if (!room)
        return format("cannot expand its %zu bytes in TMPDIR: %s", (size_t)member->size, strerror(errno));
    struct bytes content = {room, member->size};
    problem = zip_extract(member, room, content.size);
    if (!problem)
        read_content(walk->survey, name, content, walk->depth + 1);
    bytes_unmap(content);
    return problem;
}

static void read_member(const struct zip_member *member, void *context)
{
    const struct zip_walk *walk = context;
    const struct product *last = walk->survey->last;
    void *mark = alloc_mark();
    const char *name = format("%s/%.*s", walk->name, (int)member->name.size, member->name.data);
    begin_file(walk->survey, name, member->size);
    const char *problem = unpack_member(walk, name, member);
    if (problem)
        add_unreadable(walk->survey, name, problem);
    if (walk->survey->last == last)
        alloc_release(mark);
}

static void read_content(struct survey *survey, const char *name, struct bytes content, int zip_depth)
{
    const char *problem = NULL;
    if (is_product(content))
        read_product(survey, name, content);
    else if (!is_zip(content))
        problem = objection_to(survey, name, content);
    else if (zip_depth == ZIP_DEPTH_LIMIT)
        problem = format("zip files are nested past the limit of %d", ZIP_DEPTH_LIMIT);
    else if (!zip_visit(content, read_member, &(struct zip_walk){survey, name, zip_depth}))
        problem = "the zip file is cut short or damaged";
    if (problem)
        add_unreadable(survey, name, problem);
}

static void read_file_at(struct survey *survey, const char *path, const struct stat *status)
{
    begin_file(survey, path, (size_t)status->st_size);
    struct bytes content = bytes_map(path);
    if (status->st_size && !content.size)
        add_unreadable(survey, path, strerror(errno));
    else
        read_content(survey, path, content, 0);
    bytes_unmap(content);
}

static void read_path(struct survey *survey, const char *path);

static void read_folder(struct survey *survey, const char *path)
{
    if (access(path, R_OK | X_OK) != 0) {
        add_unreadable(survey, path, strerror(errno));
        return;
    }
    for_each_string (name, dir_list(path))
        read_path(survey, path_join(path, name));
}

/* Links are followed, and what several of them lead to is read once. */
static void read_path(struct survey *survey, const char *path)
{
    struct stat status;
    bool is_root = path == survey->root;
    if (stat(path, &status) != 0) {
        if (is_root || (errno != ENOENT && errno != ELOOP && errno != ENOTDIR))
            add_unreadable(survey, path, strerror(errno));
        return;
    }
    const struct product *last = survey->last;
    void *mark = alloc_mark();
    const char *identity = format("%jx:%jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    if (S_ISDIR(status.st_mode)) {
        if (string_set_add(&survey->seen, identity))
            read_folder(survey, path);
        return;
    }
    if (S_ISREG(status.st_mode) && !string_set_has(survey->seen, identity))
        read_file_at(survey, path, &status);
    else if (is_root)
        add_unreadable(survey, path, "it is neither a regular file nor a folder");
    if (survey->last == last)
        alloc_release(mark);
    else
        string_set_add(&survey->seen, identity);
}

static void account_for_root(struct survey *survey, const struct product *last_before)
{
    if (survey->last == last_before)
        add_product(survey, (struct product){.name = survey->root});
}

void survey_path(struct survey *survey, const char *path)
{
    const struct product *last = survey->last;
    survey->root = path;
    survey->seen = NULL;
    read_path(survey, path);
    account_for_root(survey, last);
}

void survey_bytes(struct survey *survey, const char *name, struct bytes content)
{
    const struct product *last = survey->last;
    survey->root = name;
    read_content(survey, name, content, 0);
    account_for_root(survey, last);
}
