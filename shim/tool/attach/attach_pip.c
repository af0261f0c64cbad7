#include "tool/attach/attach_pip.h"

#include "store/layouts.h"
#include "tool/attach/attach_plan.h"
#include "tool/attach/attach_state.h"
#include "tool/attach/attach_supply.h"
#include "wrapper/entry/attach_copy.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define DEVEL_FOLDER "/_rocm_sdk_devel"

/* A row has a path, a hash and a size. The quotes, which pip and the SDK leave out, mark a row as ours. */
#define OWN_ROW_END "\",,"

enum {
    LARGEST_RECORD = 64 << 20
};

static void add_files_below(struct strings *files, const char *path)
{
    struct strings names = link_target(path) ? (struct strings){0} : dir_list(path);
    if (!names.count && path_exists(path))
        strings_add(files, path);
    for_each_string (name, names)
        add_files_below(files, path_join(path, name));
}

static struct strings kept_files(const char *tree)
{
    struct strings found = layout_files(tree, PART_LLVM_PROGRAMS, "."), files = {0};
    strings_add(&found, path_join(tree, "bin"));
    for_each_string (folder, found) {
        const char *dir = real_path(folder);
        for_each_string (name, dir && is_in_tree(tree, dir) ? dir_list(dir) : (struct strings){0})
            if (ends_with(name, UNSHIMMED_SUFFIX) && !strings_has(&files, path_join(dir, name)))
                strings_add(&files, path_join(dir, name));
    }
    return files;
}

static struct strings added_files(const char *tree)
{
    struct strings files = kept_files(tree);
    for_each_string (file, attach_state_files(tree))
        if (is_supplied_tool(file))
            strings_add(&files, file);
    add_files_below(&files, path_join(tree, ATTACH_STATE_DIR));
    return files;
}

static void rewrite_record(const char *record, const char *tree)
{
    struct buffer old = {0}, new = {0};
    struct stat status;
    const char *name = base_name(tree), *own_row = format("\"%s/*" OWN_ROW_END, name);
    if (stat(record, &status) != 0 || !read_file(record, LARGEST_RECORD, &old) ||
        !strstr(old.data, format("%s/__init__.py,", name)))
        return;
    /* Ours come first, since the last row may lack its newline. */
    for_each_string (file, added_files(tree))
        buffer_printf(&new, "\"%s" OWN_ROW_END "\n", after_prefix(file, path_join(dir_name(tree), "")));
    for (const char *row = old.data, *end; *row; row = end) {
        end = strchrnul(row, '\n');
        bool is_own = *row == '"' && matches_any(text_copy(row, (size_t)(end - row)), own_row);
        end += *end == '\n';
        if (!is_own)
            buffer_add(&new, row, (size_t)(end - row));
    }
    replace_file(record, &new, &status);
}

void update_pip_record(const char *path)
{
    const char *name = strstr(path, DEVEL_FOLDER);
    if (!name)
        return;
    const char *tree = text_copy(path, (size_t)(strchrnul(name + 1, '/') - path));
    for_each_string (record, dir_glob(dir_name(tree), "*rocm*.dist-info/RECORD")) {
        int lock = open(dir_name(record), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (lock < 0)
            continue;
        flock(lock, LOCK_EX);
        rewrite_record(record, tree);
        close(lock);
    }
}

bool pip_has_replaced(const char *tree, const struct strings *files)
{
    for_each_string (file, *files)
        if (is_attached_copy(file) && !is_supplied_tool(file))
            return false;
    return is_pip_tree(tree) && (files->count || kept_files(tree).count);
}

void remove_old_pip_tools(const char *tree)
{
    for_each_string (kept, kept_files(tree))
        unlink(kept);
}

void remove_if_only_folders(const char *dir)
{
    struct strings ends = {0};
    add_files_below(&ends, dir);
    for_each_string (end, ends)
        if (!is_dir(end) || link_target(end))
            return;
    remove_folder(dir);
}
