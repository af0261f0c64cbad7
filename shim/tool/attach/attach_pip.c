#include "tool/attach/attach_pip.h"

#include "store/layouts.h"
#include "tool/attach/attach_plan.h"
#include "tool/attach/attach_state.h"
#include "tool/attach/attach_supply.h"
#include "wrapper/entry/attach_copy.h"
#include "wrapper/entry/pip_record.h"

#include <unistd.h>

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

void update_pip_record(const char *path)
{
    const char *tree = pip_devel_tree(path);
    if (!tree)
        return;
    struct strings files = added_files(tree);
    pip_record_set(tree, &files);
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
