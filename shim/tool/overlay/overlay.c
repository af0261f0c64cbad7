#include "tool/overlay/overlay.h"

#include "base/digest.h"
#include "base/environment.h"
#include "base/message.h"
#include "store/cache.h"
#include "store/install.h"
#include "store/overlay_layout.h"
#include "tool/overlay/overlay_contents.h"
#include "tool/overlay/overlay_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define FIXED_PREFIX_LINK "../../.."

struct contents {
    struct plan_entry *plan;
    struct buffer binary;
    uid_t install_owner;
};

/* Build folders name paths in the fixed overlay, so one that the first release made keeps its layout. */
static bool has_old_layout(const char *top)
{
    return !link_target(path_join(top, THIN_MARKER)) && !link_target(path_join(top, "lib")) &&
           is_dir(path_join(top, "lib"));
}

static struct contents fixed_contents(const struct rocm *rocm, const struct strings *env)
{
    bool keeps_old_paths = has_old_layout(installed_path(FIXED_OVERLAY));
    struct contents contents = {.plan = overlay_plan(rocm, env, FIXED_PREFIX_LINK, keeps_old_paths)};
    struct stat status;
    if (stat(wrapper_binary(), &status) != 0 ||
        !read_file(wrapper_binary(), (size_t)status.st_size, &contents.binary))
        fail(EXIT_FAILURE, "cannot read %s: %s", wrapper_binary(), strerror(errno));
    contents.install_owner = status.st_uid;
    return contents;
}

static struct buffer content_of(const struct contents *contents, const struct plan_entry *file)
{
    struct buffer text = {0};
    if (file->kind == ENTRY_BINARY)
        return contents->binary;
    buffer_add_text(&text, file->target);
    return text;
}

/* Whoever installed hipshim is trusted already. */
static bool is_safe(const struct contents *contents, const char *path, mode_t type, int use)
{
    struct stat status;
    if (lstat(path, &status) != 0 || (status.st_mode & S_IFMT) != type || access(path, use) != 0)
        return false;
    if (status.st_uid == contents->install_owner)
        status.st_uid = geteuid();
    return is_trusted(&status);
}

static bool entry_matches(const struct contents *contents, const struct plan_entry *entry, const char *top)
{
    const char *path = path_join(top, entry->path);
    if (entry->kind == ENTRY_LINK)
        return equal(link_target(path), entry->target);
    if (entry->kind == ENTRY_DIR)
        return is_safe(contents, path, S_IFDIR, X_OK);
    if (!is_safe(contents, path, S_IFREG, entry->kind == ENTRY_TEXT ? R_OK : X_OK))
        return false;
    if (entry->kind == ENTRY_BINARY && !equal(entry->path, OVERLAY_BINARY) &&
        same_file(path, path_join(top, OVERLAY_BINARY)))
        return true;
    struct buffer wanted = content_of(contents, entry);
    return file_holds(path, wanted.data, wanted.size);
}

/* Files that a build has added do not make an overlay out of date. Leftovers of hipshim's own do. */
static bool matches(const struct contents *contents, const char *top)
{
    if (!is_safe(contents, top, S_IFDIR, X_OK))
        return false;
    for (const struct plan_entry *entry = contents->plan; entry; entry = entry->hh.next)
        if (!entry_matches(contents, entry, top))
            return false;
    for_each_string (path, overlay_files_in(top).own) {
        const struct plan_entry *planned;
        HASH_FIND_STR(contents->plan, path, planned);
        if (!planned)
            return false;
    }
    return true;
}

/* The mode ignores the umask, because an overlay that root has made must serve other users. */
static bool make_open_dir(const char *path)
{
    return mkdir(path, 0755) == 0 && chmod(path, 0755) == 0;
}

static bool write_file(const char *path, struct buffer content, mode_t mode)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return false;
    errno = ENOSPC; /* the cause of a short write */
    bool written =
        write_quietly(fd, content.data, content.size) == (ssize_t)content.size && fchmod(fd, mode) == 0;
    return close(fd) == 0 && written;
}

static bool fill(const struct contents *contents, const char *top)
{
    const char *first_binary = NULL;
    bool made = make_open_dir(top);
    for (const struct plan_entry *entry = contents->plan; entry && made; entry = entry->hh.next) {
        const char *path = path_join(top, entry->path);
        if (entry->kind == ENTRY_DIR) {
            made = make_open_dir(path);
        } else if (entry->kind == ENTRY_LINK) {
            made = symlink(entry->target, path) == 0;
        } else if (entry->kind != ENTRY_BINARY) {
            made = write_file(path, content_of(contents, entry), entry->kind == ENTRY_SCRIPT ? 0755 : 0644);
        } else {
            made =
                (first_binary && link(first_binary, path) == 0) || write_file(path, contents->binary, 0755);
            first_binary = path;
        }
    }
    return made;
}

/* If the file system can exchange folders, running builds never see a gap, and STAGING is then the old one.
 */
static bool put_in_place(const char *staging, const char *top)
{
    if (renameat2(AT_FDCWD, staging, AT_FDCWD, top, RENAME_EXCHANGE) == 0)
        return true;
    if (path_exists(top))
        overlay_retire(top, staging);
    return rename(staging, top) == 0;
}

/* The lock allows a fixed name for the staging folder, so the next call cleans up after one that was killed.
 */
static bool make(const struct contents *contents, const char *top)
{
    const char *staging = path_join(dir_name(top), ".staging");
    if (!path_exists(staging) && matches(contents, top))
        return true;
    int lock = open(dir_name(top), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        return false;
    flock(lock, LOCK_EX);
    overlay_retire(staging, top);
    bool made = matches(contents, top) || (fill(contents, staging) && put_in_place(staging, top));
    int cause = errno;
    overlay_retire(staging, top);
    close(lock);
    errno = cause;
    return made;
}

static const char *name_of(const struct contents *contents)
{
    struct buffer all = {0};
    buffer_add_text(&all, digest(contents->binary.data, contents->binary.size));
    for (const struct plan_entry *entry = contents->plan; entry; entry = entry->hh.next)
        buffer_printf(&all, "%s>%s\n", entry->path, entry->target ? entry->target : "");
    return digest(all.data, all.size);
}

const char *own_temporary_dir(const char *tmp)
{
    struct stat status;
    for_each_string (dir, dir_glob(tmp, "hipshim-overlays.*"))
        if (lstat(dir, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
            is_trusted(&status))
            return dir;
    return mkdtemp(path_join(tmp, "hipshim-overlays.XXXXXX"));
}

static bool can_run_programs_in(const char *dir)
{
    struct statvfs status;
    return statvfs(dir, &status) == 0 && !(status.f_flag & ST_NOEXEC);
}

/* Makefiles and hipcc split a path at blanks, and a build that root starts may continue as another user. */
static bool suits_every_build(const char *dir)
{
    struct stat status;
    if (!equal(shell_quote(dir), dir) || strchr(dir, ':'))
        return false;
    for (dir = real_path(dir); dir && geteuid() == 0 && !equal(dir, "/"); dir = dir_name(dir))
        if (stat(dir, &status) != 0 || !(status.st_mode & S_IXOTH))
            return false;
    return true;
}

static void let_others_pass(const char *dir)
{
    struct stat status;
    if (geteuid() == 0 && stat(dir, &status) == 0)
        chmod(dir, (status.st_mode & ALLPERMS) | S_IXGRP | S_IXOTH);
}

/* Its time tells the cache's size limit that it is in use. */
static const char *make_in(const char *dir, const struct contents *contents)
{
    const char *top = path_join(dir, name_of(contents));
    let_others_pass(dir);
    if (!make(contents, top))
        return NULL;
    utimensat(AT_FDCWD, top, NULL, 0);
    return top;
}

static const char *make_in_cache(const struct contents *contents, const struct strings *env, bool is_choosy)
{
    const char *dir = cache_dir(env, "overlays");
    if (!dir || !can_run_programs_in(dir) || (is_choosy && !suits_every_build(dir_name(dir_name(dir)))))
        return NULL;
    let_others_pass(dir_name(dir));
    return make_in(dir, contents);
}

static const char *make_in_temporary_dir(const struct contents *contents, const char *tmp, bool is_choosy)
{
    if (!can_run_programs_in(tmp) || (is_choosy && !suits_every_build(tmp)))
        return NULL;
    const char *dir = own_temporary_dir(tmp), *top = dir ? make_in(dir, contents) : NULL;
    int cause = errno;
    if (dir && !top)
        rmdir(dir);
    errno = cause;
    return top;
}

const char *overlay_for(const struct rocm *rocm, const struct strings *env)
{
    struct contents contents = fixed_contents(rocm, env);
    const char *fixed = installed_path(FIXED_OVERLAY);
    bool has_fixed = matches(&contents, fixed);
    if (has_fixed && !strpbrk(fixed, " \t"))
        return fixed;

    contents.plan = overlay_plan(rocm, env, dir_name(installed_path("bin")), false);
    const char *tmp = is_dir(env_get(env, "TMPDIR")) ? absolute_path(env_get(env, "TMPDIR")) : "/tmp";
    const char *top = make_in_cache(&contents, env, true);
    for_each_string (dir, strings_of((const char *[]){tmp, "/var/tmp", "/tmp", NULL}))
        top = top ? top : make_in_temporary_dir(&contents, dir, true);
    if (!top && has_fixed)
        return fixed;
    top = top ? top : make_in_cache(&contents, env, false);
    top = top ? top : make_in_temporary_dir(&contents, tmp, false);
    if (!top)
        fail(EXIT_FAILURE,
             "cannot make an overlay in the cache or a temporary folder: %s; "
             "set XDG_CACHE_HOME to a folder that you can write",
             strerror(errno));
    return top;
}

const char *overlay_set_up(const struct rocm *rocm, const struct strings *env)
{
    struct contents contents = fixed_contents(rocm, env);
    const char *top = installed_path(FIXED_OVERLAY);
    if (!make_dirs(dir_name(top), 0755) || !make(&contents, top))
        fail(EXIT_FAILURE, "cannot make %s: %s", top, strerror(errno));
    return top;
}

const char *overlay_for_all_users(const struct rocm *rocm, const struct strings *env)
{
    struct contents contents = fixed_contents(rocm, env);
    const char *top = installed_path(FIXED_OVERLAY);
    if (!matches(&contents, top))
        fail(EXIT_FAILURE, "%s does not match this ROCm; run `hipshim setup` first", top);
    return top;
}
