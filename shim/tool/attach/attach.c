/* Every step is atomic and leaves a working tool, so either command can be killed, and either can run next.
 *
 *     attach: list the tool, hard-link it to its new name, divert it, rename the shim over it
 *     detach: remove the diversion, rename the tool back, remove the list
 */
#include "tool/attach/attach.h"

#include "base/message.h"
#include "base/process.h"
#include "tool/attach/attach_changes.h"
#include "tool/attach/attach_dpkg.h"
#include "tool/attach/attach_pip.h"
#include "tool/attach/attach_plan.h"
#include "tool/attach/attach_state.h"
#include "tool/attach/attach_supply.h"
#include "toolchain/toolchain.h"
#include "wrapper/entry/attach_copy.h"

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

/* Held until the descriptor is closed. */
static int lock_tree(const char *tree)
{
    int lock = open(tree, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    return lock;
}

/* A shim that was made out of a link gets a real tool of its own, before any other is moved back. */
static void adopt_linked_copies(const struct strings *files)
{
    for_each_string (file, *files) {
        struct attach_stamp stamp;
        if (!link_target(file) && !entry_exists(kept_name(file)) && read_stamp(file, &stamp) && *stamp.path)
            adopt_linked_copy(file, &stamp);
    }
}

static void detach_file(const char *file)
{
    const char *kept = kept_name(file);
    bool is_diverted = dpkg_is_diverted(file), is_shim = is_attached_copy(file);
    /* Only the diversion leads to a lost tool, so the tool needs its name before that goes. */
    if (is_diverted && !entry_exists(file) && entry_exists(kept))
        must(linkat(AT_FDCWD, kept, AT_FDCWD, file, 0), "restore", file);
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
    struct buffer shim = stamped_wrapper(file, false);
    must(!replace_file(file, &shim, &owner), "replace", file);
    /* Older than any upgrade, for `cp -u`, and not the tool's own time, by which sccache knows a compiler. */
    struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = owner.st_mtime + 1}};
    utimensat(AT_FDCWD, file, times, 0);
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

/* The state folder of a core-VERSION folder may be in /opt/rocm, where it can serve other versions too. */
static void remove_unused_state_above(const char *tree)
{
    const char *above = folder_of_cores(tree);
    if (!above || !attach_state_exists(above))
        return;
    for_each_string (file, attach_state_files(above))
        if ((is_attached_copy(file) || entry_exists(kept_name(file))) &&
            equal(attach_state_above(file), path_join(above, ATTACH_STATE_DIR)))
            return;
    attach_state_remove(above);
}

/* Returns the tools that are attached or supplied when it is done. */
static struct strings attach_tree(const char *tree, const struct strings *plan, const struct strings *env)
{
    struct strings replaced = {0}, supplied = tools_to_supply(tree), changed = changed_files(tree);
    adopt_linked_copies(&changed);
    for_each_string (file, *plan)
        if (!is_attached_copy(file) || path_exists(kept_name(file)))
            strings_add(&replaced, file);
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
    update_pip_record(tree);
    remove_unused_state_above(tree);
    return files;
}

static struct strings detach_trees(const char *root, const struct strings *trees)
{
    struct strings files = {0};
    for_each_string (tree, *trees) {
        struct strings changed = changed_files(tree);
        add_new(&files, &changed);
    }
    if (trees->count)
        unlink_supplied_tools(root);
    adopt_linked_copies(&files);
    for_each_string (file, files)
        detach_file(file);
    for_each_string (tree, *trees) {
        attach_state_remove(tree);
        update_pip_record(tree);
        remove_unused_state_above(tree);
    }
    return files;
}

/* What is left of an attach after pip has upgraded or removed the package would pass for a part of it. */
static struct strings clear_after_pip(const char *root)
{
    struct strings cleared = {0};
    for_each_string (tree, attach_trees(root)) {
        if (!is_pip_tree(tree))
            continue;
        int lock = lock_tree(tree);
        struct strings files = changed_files(tree), trees = strings_of(ARGS(tree));
        if (pip_has_replaced(tree, &files)) {
            need_writable(tree, &files, "");
            remove_old_pip_tools(tree);
            strings_append(&cleared, detach_trees(root, &trees).items);
            remove_if_only_folders(tree);
        }
        close(lock);
    }
    return cleared;
}

struct strings detach_lost_tools(const char *dir)
{
    struct strings tools = lost_tools(dir);
    for_each_string (tool, tools)
        detach_file(tool);
    return tools;
}

struct strings detach(const char *root)
{
    struct strings trees = {0}, detached = clear_after_pip(root);
    for_each_string (tree, detach_candidates(root)) {
        lock_tree(tree);
        struct strings files = changed_files(tree);
        if (!files.count && !attach_state_exists(tree))
            continue;
        need_writable(tree, &files, "");
        strings_add(&trees, tree);
    }
    strings_append(&detached, detach_trees(root, &trees).items);
    return detached;
}

struct strings attach(const char *root, const struct strings *env)
{
    static struct catcher catcher;
    static struct strings new_trees, files;
    detach_lost_tools(root);
    clear_after_pip(root);
    attach_unpack_trees(root, env);
    struct strings trees = attach_trees(root), *plans = alloc(trees.count * sizeof *plans);
    size_t planned = 0;
    for (size_t i = 0; i < trees.count; i++) {
        lock_tree(trees.items[i]);
        plans[i] = attach_plan(trees.items[i], env);
        planned += plans[i].count;
        if (plans[i].count)
            need_writable(trees.items[i], &plans[i], ", or use `hipshim run`, which changes no file");
        if (plans[i].count && !attach_state_exists(attach_state_holder(trees.items[i])))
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
        const char *holder = attach_state_holder(tree);
        attachment.exists |= attach_state_exists(holder);
        attachment.is_outdated |= attach_state_exists(holder) && !attach_state_is_current(holder);
    }
    if (!attachment.exists)
        return attachment;
    for_each_string (tree, trees)
        for_each_string (file, attach_plan(tree, env))
            if (!is_attached_copy(file))
                strings_add(&attachment.undone, file);
    return attachment;
}
