#include "wrapper/entry/pip_record.h"

#include "wrapper/entry/attach_copy.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* A row has a path, a hash and a size. The quotes, which pip and the SDK leave out, mark a row as ours. */
#define OWN_ROW_END "\",,"

enum {
    LARGEST_RECORD = 64 << 20
};

const char *pip_devel_tree(const char *path)
{
    const char *name = strstr(path, "/_rocm_sdk_devel");
    return name ? text_copy(path, (size_t)(strchrnul(name + 1, '/') - path)) : NULL;
}

static void rewrite_record(const char *record, const char *tree, const struct strings *files, bool only_adds)
{
    struct buffer old = {0}, new = {0};
    struct stat status;
    const char *name = base_name(tree), *own_row = format("\"%s/*" OWN_ROW_END, name);
    if (stat(record, &status) != 0 || !read_file(record, LARGEST_RECORD, &old) ||
        !strstr(old.data, format("%s/__init__.py,", name)))
        return;
    /* Ours come first, since the last row may lack its newline. */
    for_each_string (file, *files) {
        const char *row = format("\"%s" OWN_ROW_END "\n", after_prefix(file, path_join(dir_name(tree), "")));
        if (!only_adds || !strstr(old.data, row))
            buffer_add_text(&new, row);
    }
    for (const char *row = old.data, *end; *row; row = end) {
        end = strchrnul(row, '\n');
        bool is_own = *row == '"' && matches_any(text_copy(row, (size_t)(end - row)), own_row);
        end += *end == '\n';
        if (only_adds || !is_own)
            buffer_add(&new, row, (size_t)(end - row));
    }
    replace_file(record, &new, &status);
}

static void rewrite_records(const char *tree, const struct strings *files, bool only_adds)
{
    for_each_string (record, dir_glob(dir_name(tree), "*rocm*.dist-info/RECORD")) {
        int lock = open(dir_name(record), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (lock < 0)
            continue;
        flock(lock, LOCK_EX);
        rewrite_record(record, tree, files, only_adds);
        close(lock);
    }
}

void pip_record_add(const char *file)
{
    const char *tree = pip_devel_tree(file);
    struct strings files = strings_of((const char *[]){file, NULL});
    if (tree)
        rewrite_records(tree, &files, true);
}

void pip_record_set(const char *tree, const struct strings *files)
{
    rewrite_records(tree, files, false);
}
