#include "tool/attach/attach_changes.h"

#include "command/tool.h"
#include "store/layouts.h"
#include "tool/attach/attach_dpkg.h"
#include "tool/attach/attach_plan.h"
#include "tool/attach/attach_state.h"
#include "toolchain/overlay_variables.h"
#include "wrapper/entry/attach_copy.h"

/* A ROCm inside TREE that was attached by itself keeps its files. */
static void add_if_own(struct strings *files, const char *tree, const char *file)
{
    const char *state = attach_state_above(file);
    if (is_in_tree(tree, file) && !(state && is_in_tree(tree, dir_name(state))) && !strings_has(files, file))
        strings_add(files, file);
}

static void add_shims_by_name(struct strings *files, const char *tree)
{
    struct strings programs = layout_files(tree, PART_LLVM_PROGRAMS, "*");
    strings_append(&programs, dir_glob(tree, "bin/*").items);
    for_each_string (program, programs) {
        if (tool_named(base_name(program)) == TOOL_OTHER && !equal(base_name(program), ENUMERATOR))
            continue;
        const char *file = path_join(real_path(dir_name(program)), base_name(program));
        if (is_attached_copy(file))
            add_if_own(files, tree, file);
    }
}

static void add_shims_by_size(struct strings *files, const char *tree, const char *path, off_t size)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    if (S_ISDIR(status.st_mode))
        for_each_string (name, dir_list(path))
            add_shims_by_size(files, tree, path_join(path, name), size);
    else if (status.st_size == size && !ends_with(path, UNFINISHED_SUFFIX) && is_attached_copy(path))
        add_if_own(files, tree, path);
}

/* A shim that is not where its stamp says has been copied, and then any link may have become a shim too. */
static void add_copied_shims(struct strings *files, const char *tree)
{
    for_each_string (file, *files) {
        struct attach_stamp stamp;
        struct stat status;
        if (read_stamp(file, &stamp) && *stamp.path && !equal(stamp.path, file) && stat(file, &status) == 0) {
            add_shims_by_size(files, tree, tree, status.st_size);
            return;
        }
    }
}

struct strings changed_files(const char *tree)
{
    struct strings files = attach_state_files(tree), others = dpkg_diverted_files();
    if (folder_of_cores(tree))
        strings_append(&others, attach_state_files(folder_of_cores(tree)).items);
    for_each_string (file, others)
        add_if_own(&files, tree, file);
    add_shims_by_name(&files, tree);
    add_copied_shims(&files, tree);
    return files;
}

struct strings lost_tools(const char *dir)
{
    struct strings tools = {0};
    for_each_string (file, dpkg_diverted_files())
        if (is_in_tree(dir, file) && !path_exists(file))
            strings_add(&tools, file);
    return tools;
}
