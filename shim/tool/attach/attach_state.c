#include "tool/attach/attach_state.h"

#include "base/message.h"
#include "store/install.h"
#include "tool/attach/attach_plan.h"
#include "wrapper/entry/attach_copy.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define TOOL_LIST "tools"
#define NEW_BIN_NOTE "made-bin"
#define SHARED_FILES "share/hipshim"

enum {
    LARGEST_FILE = 16 << 20
};

static const char *state_path(const char *tree, const char *name)
{
    return path_join(path_join(tree, ATTACH_STATE_DIR), name);
}

static struct buffer program_bytes(const char *program)
{
    struct buffer bytes = {0};
    if (!read_file(program, LARGEST_HIPSHIM, &bytes))
        fail(EXIT_FAILURE, "cannot read %s: %s", program, strerror(errno));
    return bytes;
}

struct buffer stamped_wrapper(const char *path, bool is_supplied)
{
    struct buffer bytes = program_bytes(wrapper_binary());
    char *place = memmem(bytes.data, bytes.size, own_stamp, sizeof *own_stamp);
    if (!place)
        fail(EXIT_FAILURE, "%s has been packed or replaced, so it cannot be attached", wrapper_binary());
    struct attach_stamp stamp = *own_stamp;
    stamp.is_supplied = is_supplied;
    snprintf(stamp.path, sizeof stamp.path, "%s", path);
    memcpy(place, &stamp, sizeof stamp);
    return bytes;
}

bool attach_state_exists(const char *tree)
{
    return is_dir(state_path(tree, ""));
}

struct strings attach_state_files(const char *tree)
{
    struct buffer list = {0};
    struct strings files = {0};
    read_file(state_path(tree, TOOL_LIST), LARGEST_FILE, &list);
    for_each_string (line, text_split(list.data, "\n")) {
        const char *path = path_join(tree, line);
        if (equal(real_path(dir_name(path)), dir_name(path))) /* no link or .. leads out of the tree */
            strings_add(&files, path);
    }
    return files;
}

const char *attach_state_holder(const char *tree)
{
    const char *above = folder_of_cores(tree);
    if (above && !attach_state_exists(tree))
        for_each_string (file, attach_state_files(above))
            if (is_in_tree(tree, file) && path_exists(format("%s" UNSHIMMED_SUFFIX, file)))
                return above;
    return tree;
}

bool attach_state_is_current(const char *tree)
{
    struct buffer bytes = program_bytes(own_binary());
    return file_holds(state_path(tree, TOOL_PROGRAM), bytes.data, bytes.size);
}

static void remove_all(const char *path)
{
    if (!remove_folder(path) && errno != ENOENT)
        fail(EXIT_FAILURE, "cannot remove %s: %s", path, strerror(errno));
}

void attach_state_note_new_bin(const char *tree)
{
    if (!make_dirs(state_path(tree, NEW_BIN_NOTE), 0755))
        fail(EXIT_FAILURE, "cannot make %s: %s", state_path(tree, NEW_BIN_NOTE), strerror(errno));
}

void attach_state_remove(const char *tree)
{
    if (path_exists(state_path(tree, NEW_BIN_NOTE)))
        rmdir(path_join(tree, "bin")); /* it stays if someone else has used it since */
    remove_all(path_join(tree, ATTACH_STATE_DIR));
}

/* Whatever the umask, whoever can use or change the tree can do the same with these files. */
static void put_folder(const char *path, const struct stat *tree)
{
    if (link_target(path) || !is_dir(path))
        unlink(path);
    if (mkdir(path, 0700) != 0 && errno != EEXIST)
        fail(EXIT_FAILURE, "cannot make %s: %s", path, strerror(errno));
    chmod(path, (tree->st_mode & ALLPERMS) | 0755);
    if (geteuid() == 0 && lchown(path, tree->st_uid, tree->st_gid) != 0)
        return; /* in a user namespace, which may not know the owner */
}

static void put_file(const char *path, struct buffer content, const struct stat *tree, mode_t mode)
{
    struct stat like = *tree;
    like.st_mode = mode;
    if (!replace_file(path, &content, &like))
        fail(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
}

static void copy_all(const char *from, const char *to, const struct stat *tree)
{
    if (!is_dir(from)) {
        struct buffer content = {0};
        if (!read_file(from, LARGEST_FILE, &content))
            fail(EXIT_FAILURE, "cannot read %s: %s", from, strerror(errno));
        put_file(to, content, tree, 0644);
        return;
    }
    put_folder(to, tree);
    for_each_string (name, dir_list(to))
        if (!path_exists(path_join(from, name)))
            remove_all(path_join(to, name));
    for_each_string (name, dir_list(from))
        if (!equal(name, "installed-files"))
            copy_all(path_join(from, name), path_join(to, name), tree);
}

static void copy_inner_programs(const char *tree, const struct stat *status)
{
    const char *dir = state_path(tree, PROGRAM_DIR);
    put_folder(dir_name(dir), status);
    put_folder(dir, status);
    for_each_string (old, dir_list(dir))
        if (!path_exists(path_join(installed_path(PROGRAM_DIR), old)))
            remove_all(path_join(dir, old));
    for_each_string (program, dir_glob(installed_path(PROGRAM_DIR), "hipshim-*"))
        put_file(path_join(dir, base_name(program)), program_bytes(program), status, 0755);
}

static void copy_install(const char *tree, const struct stat *status)
{
    struct buffer origin = {0};
    buffer_printf(&origin, "%s\n", own_binary());
    put_folder(state_path(tree, "bin"), status);
    put_folder(state_path(tree, "share"), status);
    if (is_dir(installed_path(SHARED_FILES)))
        copy_all(installed_path(SHARED_FILES), state_path(tree, SHARED_FILES), status);
    copy_inner_programs(tree, status);
    put_file(state_path(tree, TOOL_PROGRAM), program_bytes(own_binary()), status, 0755);
    put_file(state_path(tree, "installed-from"), origin, status, 0644);
}

void attach_state_write(const char *tree, const struct strings *files)
{
    struct stat status;
    if (stat(tree, &status) != 0)
        fail(EXIT_FAILURE, "cannot read %s: %s", tree, strerror(errno));
    put_folder(path_join(tree, ATTACH_STATE_DIR), &status);
    struct buffer list = {0};
    for_each_string (file, *files)
        buffer_printf(&list, "%s\n", after_prefix(file, path_join(tree, "")));
    put_file(state_path(tree, TOOL_LIST), list, &status, 0644);
    if (!same_file(own_binary(), state_path(tree, TOOL_PROGRAM)))
        copy_install(tree, &status);
}
