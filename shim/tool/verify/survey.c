#include "tool/verify/survey.h"

#include "base/files.h"
#include "objects/archive.h"
#include "tool/readers/zip.h"
#include "tool/verify/examine.h"
#include "tool/verify/file_kinds.h"
#include "tool/verify/kpacks.h"

#include <errno.h>
#include <regex.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    ZIP_DEPTH_LIMIT = 4,
    MEMBER_LIMIT_GIB = 64,
};

/* A file on disk, or a member of a zip file. */
struct file {
    const char *name;
    const struct file *zip; /* the one that it is in, or NULL */
    int zip_depth;
    struct region content;
};

struct zip_walk {
    struct survey *survey;
    const struct file *zip;
};

static void read_content(struct survey *survey, const struct file *file);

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

/* NAME with each arch replaced by a star, so that k_gfx90a.co and k_gfx1100.co both give k_*.co.
 * NULL if it names no arch. */
static const char *family_of(const struct survey *survey, const char *name)
{
    regex_t arch;
    if (regcomp(&arch, "gfx[0-9]+[a-fX]?([-_][0-9])?([-_]generic)?([-_:](xnack|sramecc)[-+]?)*",
                REG_EXTENDED))
        return NULL;
    struct buffer family = {0};
    const char *rest = name + strlen(survey->root);
    for (regmatch_t match; regexec(&arch, rest, 1, &match, 0) == 0; rest += match.rm_eo)
        buffer_printf(&family, "%.*s*", (int)match.rm_so, rest);
    regfree(&arch);
    return family.size ? format("%s%s%s", survey->root, family.data, rest) : NULL;
}

/* Damage always counts in a file that the user named and in a wheel. Other files may be a package's data. */
static bool must_be_intact(const struct survey *survey, const char *name)
{
    return name == survey->root || (ends_with(name, ".whl") && !after_prefix(base_name(name), "._"));
}

/* For a file that has the format of a product and could not be read. A .deb package is an archive too. */
static bool is_other_data(const struct product *product, struct bytes start)
{
    return !product->bundle_count &&
           (is_foreign_code(start) || (is_archive(start) && !has_product_name(product->name)));
}

static void read_product(struct survey *survey, const struct file *file, struct bytes start)
{
    struct product product = {.name = file->name, .zip = file->zip ? file->zip->name : NULL};
    product_examine(&product, file->content);
    if (product.unreadable && !must_be_intact(survey, file->name) && is_other_data(&product, start))
        return;
    if (product.bundle_count && !product.is_host_file)
        product.family = family_of(survey, file->name);
    if (product.revision)
        add_product(survey, product);
}

/* For a file that does not start like a product: why it must not be skipped, or NULL. */
static const char *objection_to(const struct survey *survey, const char *name, struct bytes start)
{
    if (!must_be_intact(survey, name) && !is_damaged_product(name, start))
        return NULL;
    return start.size ? "it is no object, archive, library, program, code object, bundle or wheel"
                      : "the file is empty";
}

/* For a member that cannot be extracted, so that only its name is known. */
static bool member_matters(const struct zip_walk *walk, const char *name, const struct zip_member *member)
{
    const char *base = base_name(name);
    if (after_prefix(base, "._"))
        return false;
    if (has_product_name(name) || ends_with(name, ".whl"))
        return true;
    bool may_be_program = !strchr(base, '.') || matches_any(base, "*.bin *.exe *.out");
    return must_be_intact(walk->survey, walk->zip->name) && (may_be_program || !member->is_unsupported);
}

/* These two return NULL, or why the member could not be extracted. */
static const char *read_whole_member(const struct zip_walk *walk, const char *name,
                                     const struct zip_member *member)
{
    struct survey *survey = walk->survey;
    struct file file = {.name = name, .zip = walk->zip, .zip_depth = walk->zip->zip_depth + 1};
    if (member->size > (uint64_t)MEMBER_LIMIT_GIB << 30)
        return format("it expands past the limit of %d GiB", MEMBER_LIMIT_GIB);
    if (!region_open_scratch(member->size, &file.content))
        return format("cannot expand its %zu bytes in TMPDIR: %s", (size_t)member->size, strerror(errno));
    const char *problem = zip_extract(member, file.content);
    if (!problem)
        read_content(survey, &file);
    if (survey->last && survey->last->name == name && survey->last->is_kpack)
        survey->last->unpacked = file.content;
    else
        region_close(file.content);
    return problem;
}

static const char *read_member_if_needed(const struct zip_walk *walk, const char *name,
                                         const struct zip_member *member, bool *is_code)
{
    struct bytes start = {member->start.data, MIN(member->start.size, FILE_START_SIZE)};
    if (member->problem)
        return member->problem;
    *is_code = is_product(start) && !is_foreign_code(start);
    if (is_product(start) || is_zip(start))
        return read_whole_member(walk, name, member);
    const char *objection = objection_to(walk->survey, name, start);
    if (objection)
        add_unreadable(walk->survey, name, objection);
    return NULL;
}

static void read_member(const struct zip_member *member, void *context)
{
    const struct zip_walk *walk = context;
    const struct product *last = walk->survey->last;
    void *mark = alloc_mark();
    const char *name = format("%s/%s", walk->zip->name, member->name);
    begin_file(walk->survey, name, member->size);
    bool is_code = false;
    const char *problem = read_member_if_needed(walk, name, member, &is_code);
    if (problem && (is_code || member_matters(walk, name, member)))
        add_unreadable(walk->survey, name, problem);
    if (walk->survey->last == last)
        alloc_release(mark);
}

/* Returns NULL, or what is wrong with the zip file itself. */
static const char *read_zip(struct survey *survey, const struct file *zip)
{
    if (zip->zip_depth == ZIP_DEPTH_LIMIT)
        return format("zip files are nested past the limit of %d", ZIP_DEPTH_LIMIT);
    bool is_whole = zip_visit(zip->content, read_member, &(struct zip_walk){survey, zip});
    return is_whole || !must_be_intact(survey, zip->name) ? NULL : "the zip file is cut short or damaged";
}

static void read_content(struct survey *survey, const struct file *file)
{
    char buffer[FILE_START_SIZE];
    struct bytes start = region_read(file->content, 0, buffer, sizeof buffer);
    const char *problem = NULL;
    if (is_product(start))
        read_product(survey, file, start);
    else if (is_zip(start))
        problem = read_zip(survey, file);
    else
        problem = objection_to(survey, file->name, start);
    if (problem)
        add_unreadable(survey, file->name, problem);
}

static void read_file_at(struct survey *survey, const char *path, const struct stat *status)
{
    struct file file = {.name = path};
    begin_file(survey, path, (size_t)status->st_size);
    if (!region_open(path, &file.content)) {
        add_unreadable(survey, path, strerror(errno));
        return;
    }
    read_content(survey, &file);
    region_close(file.content);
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

/* Links are followed. A file that several of them lead to is read once. */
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

/* A named path in which nothing was found is reported as having no device code. */
static void account_for_root(struct survey *survey, const struct product *last_before)
{
    if (survey->last == last_before)
        add_product(survey, (struct product){.name = survey->root});
}

static void finish(struct survey *survey, const struct product *last_before)
{
    struct product *first = last_before ? last_before->next : survey->products;
    kpack_resolve_needs(first);
    for (const struct product *product = first; product; product = product->next)
        if (product->is_kpack && product->zip)
            region_close(product->unpacked);
}

void survey_paths(struct survey *survey, const struct strings *paths)
{
    const struct product *last_before_all = survey->last;
    for_each_string (path, *paths) {
        const struct product *last = survey->last;
        survey->root = path;
        survey->seen = NULL;
        read_path(survey, path);
        account_for_root(survey, last);
    }
    finish(survey, last_before_all);
}

void survey_path(struct survey *survey, const char *path)
{
    struct strings paths = strings_of((const char *[]){path, NULL});
    survey_paths(survey, &paths);
}

void survey_bytes(struct survey *survey, const char *name, struct bytes content)
{
    const struct product *last = survey->last;
    survey->root = name;
    read_content(survey, &(struct file){.name = name, .content = region_of(content)});
    account_for_root(survey, last);
    finish(survey, last);
}
