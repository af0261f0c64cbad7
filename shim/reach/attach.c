/* Every step is atomic and leaves a working tool, so either command can be killed, and either can run next.
 *
 *     attach: list the tool, hard-link it to its new name, divert it, rename the shim over it
 *     detach: remove the diversion, rename the tool back, remove the list
 */
#include "reach/attach.h"

#include "base/message.h"
#include "base/process.h"
#include "command/tool.h"
#include "reach/attach_copy.h"
#include "reach/attach_dpkg.h"
#include "reach/attach_plan.h"
#include "reach/attach_state.h"
#include "reach/attach_supply.h"
#include "store/layouts.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/toolchain.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

static const char *kept_name(const char *file)
{
    return format("%s" UNSHIMMED_SUFFIX, file);
}

static bool entry_exists(const char *path)
{
    return path_exists(path) || link_target(path);
}

static void must(int result, const char *action, const char *path)
{
    if (result != 0)
        fail(EXIT_FAILURE, "cannot %s %s: %s", action, path, strerror(errno));
}

static void remove_if_present(const char *path)
{
    must(entry_exists(path) ? unlink(path) : 0, "remove", path);
}

static void need_writable(const char *tree, const struct strings *files, const char *advice)
{
    struct strings dirs = strings_of(ARGS(tree));
    for_each_string (file, *files)
        strings_add(&dirs, dir_name(file));
    for_each_string (dir, dirs)
        if (access(dir, W_OK) != 0 && errno != ENOENT)
            fail(EXIT_FAILURE, "cannot write to %s: %s; nothing was changed. Run this as a user who can%s",
                 dir, strerror(errno), advice);
}

/* Held until the process ends. */
static void lock_tree(const char *tree)
{
    flock(open(tree, O_RDONLY | O_DIRECTORY | O_CLOEXEC), LOCK_EX);
}

static void adopt_if_linked(const char *file)
{
    struct attach_stamp stamp;
    if (!link_target(file) && read_stamp(file, &stamp) && *stamp.path)
        adopt_linked_copy(file, stamp.path);
}

/* The listed files, and those that pip has hard-linked from an attached package. */
static struct strings changed_files(const char *tree)
{
    struct strings files = attach_state_files(tree), programs = layout_files(tree, PART_LLVM_PROGRAMS, "*");
    strings_append(&programs, dir_glob(tree, "bin/*").items);
    for_each_string (program, programs) {
        if (tool_named(base_name(program)) == TOOL_OTHER && !equal(base_name(program), ENUMERATOR))
            continue;
        const char *file = path_join(real_path(dir_name(program)), base_name(program));
        if (is_in_tree(tree, file) && !strings_has(&files, file) && is_attached_copy(file))
            strings_add(&files, file);
    }
    return files;
}

static void detach_file(const char *file)
{
    const char *kept = kept_name(file);
    bool is_diverted = dpkg_is_diverted(file), is_shim = is_attached_copy(file);
    if (is_diverted)
        dpkg_undivert(file);
    remove_if_present(format("%s" UNFINISHED_SUFFIX, file));
    if (!entry_exists(kept) && is_shim)
        remove_if_present(file); /* its package has been removed */
    else if (entry_exists(kept) && (is_shim || is_diverted || !entry_exists(file)))
        must(rename(kept, file), "restore", file);
    /* It is left if both names are links to one file, or if an upgrade has put a newer tool in place. */
    remove_if_present(kept);
}

static void attach_file(const char *file, bool is_packaged)
{
    const char *kept = kept_name(file);
    bool is_diverted = is_packaged && dpkg_is_diverted(file);
    if (!is_attached_copy(file) && !(is_diverted && entry_exists(kept))) {
        remove_if_present(kept);
        must(linkat(AT_FDCWD, file, AT_FDCWD, kept, 0), "make a hard link to", file);
    }
    if (is_packaged && !is_diverted)
        dpkg_divert(file);
    struct stat like, owner;
    must(stat(kept, &like) || lstat(kept, &owner), "read", kept);
    owner.st_mode = like.st_mode;
    struct buffer shim = own_bytes(file, false);
    must(!replace_file(file, &shim, &owner), "replace", file);
}

static bool answers_version(const char *file, const struct strings *env)
{
    struct strings argv = strings_of(ARGS(file, "--version"));
    return process_run(&argv, env, PROBE_SECONDS).status == 0;
}

/* A script that goes by its own name cannot be moved aside, and only running it shows that. */
static void attach_and_try(const char *tree, const struct strings *files, const struct strings *env)
{
    struct strings packaged = dpkg_owned(files), trial = attach_trial_environment(tree, env);
    for_each_string (file, *files) {
        bool worked = !is_attached_copy(file) && answers_version(file, &trial);
        attach_file(file, strings_has(&packaged, file));
        if (worked && !answers_version(file, &trial))
            fail(EXIT_FAILURE,
                 "%s does not work under another name, so it cannot be attached; use `hipshim run`", file);
    }
}

static void add_new(struct strings *list, const struct strings *more)
{
    for_each_string (item, *more)
        if (!strings_has(list, item))
            strings_add(list, item);
}

/* Returns the tools that are attached or supplied when it is done. */
static struct strings attach_tree(const char *tree, const struct strings *plan, const struct strings *env)
{
    struct strings replaced = {0}, supplied = tools_to_supply(tree), changed = changed_files(tree);
    for_each_string (file, *plan) {
        adopt_if_linked(file);
        if (!is_attached_copy(file) || path_exists(kept_name(file)))
            strings_add(&replaced, file);
    }
    struct strings files = strings_of(replaced.items), listed = strings_of(changed.items);
    add_new(&files, &supplied);
    add_new(&listed, &files);
    attach_state_write(tree, &listed);
    if (supplied.count && !is_dir(path_join(tree, "bin")))
        attach_state_note_new_bin(tree);
    /* These are left from a ROCm that has been upgraded or partly removed. */
    for_each_string (file, changed)
        if (!strings_has(&files, file))
            detach_file(file);
    attach_and_try(tree, &replaced, env);
    for_each_string (file, supplied)
        supply_tool_at(file);
    attach_state_write(tree, &files);
    return files;
}

static struct strings detach_trees(const char *root, const struct strings *trees)
{
    struct strings files = {0};
    for_each_string (tree, *trees)
        strings_append(&files, changed_files(tree).items);
    if (trees->count)
        unlink_supplied_tools(root);
    /* A hard link in one of pip's trees needs the other's real file, so that must not be moved back yet. */
    for_each_string (file, files)
        adopt_if_linked(file);
    for_each_string (file, files)
        detach_file(file);
    for_each_string (tree, *trees)
        attach_state_remove(tree);
    return files;
}

struct strings detach(const char *root)
{
    struct strings trees = {0};
    for_each_string (tree, attach_trees(root)) {
        lock_tree(tree);
        struct strings files = changed_files(tree);
        if (!files.count && !attach_state_exists(tree))
            continue;
        need_writable(tree, &files, "");
        strings_add(&trees, tree);
    }
    return detach_trees(root, &trees);
}

struct strings attach(const char *root, const struct strings *env)
{
    static struct catcher catcher;
    static struct strings new_trees, files;
    attach_unpack_trees(root, env);
    struct strings trees = attach_trees(root), *plans = alloc(trees.count * sizeof *plans);
    size_t planned = 0;
    for (size_t i = 0; i < trees.count; i++) {
        lock_tree(trees.items[i]);
        plans[i] = attach_plan(trees.items[i], env);
        planned += plans[i].count;
        if (plans[i].count)
            need_writable(trees.items[i], &plans[i], ", or use `hipshim run`, which changes no file");
        if (plans[i].count && !attach_state_exists(trees.items[i]))
            strings_add(&new_trees, trees.items[i]);
    }
    if (!planned)
        fail(EXIT_USAGE,
             "%s has no hipcc and no clang of a ROCm; --root names a folder such as /opt/rocm, /usr, "
             "or a conda or virtual environment",
             root);
    if (setjmp(catcher.resume)) {
        say("%s", catcher.message);
        detach_trees(root, &new_trees);
        exit(catcher.status);
    }
    fail_into(&catcher);
    for (size_t i = 0; i < trees.count; i++)
        if (plans[i].count)
            strings_append(&files, attach_tree(trees.items[i], &plans[i], env).items);
    /* The devel tree comes last, and is the one that builds should get. */
    for (size_t i = trees.count; i-- > 0;)
        if (plans[i].count)
            link_supplied_tools(root, trees.items[i]);
    fail_into(NULL);
    return files;
}

struct attachment attachment_of(const char *root, const struct strings *env)
{
    struct attachment attachment = {0};
    struct strings trees = attach_trees(root);
    for_each_string (tree, trees) {
        attachment.exists |= attach_state_exists(tree);
        attachment.is_outdated |= attach_state_exists(tree) && !attach_state_is_current(tree);
    }
    if (!attachment.exists)
        return attachment;
    for_each_string (tree, trees)
        for_each_string (file, attach_plan(tree, env))
            if (!is_attached_copy(file))
                strings_add(&attachment.undone, file);
    return attachment;
}
