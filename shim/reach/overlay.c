#include "reach/overlay.h"

#include "base/digest.h"
#include "base/environment.h"
#include "base/message.h"
#include "reach/overlay_contents.h"
#include "store/cache.h"
#include "store/install.h"
#include "store/overlay_layout.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define FIXED_PREFIX_LINK "../../.."

struct contents {
    struct plan_entry *plan;
    struct buffer binary;
    uid_t install_owner;
};

static struct contents contents_for(const struct rocm *rocm, const struct strings *env,
                                    const char *prefix_link)
{
    struct contents contents = {.plan = overlay_plan(rocm, env, prefix_link)};
    struct stat status;
    if (stat(own_binary(), &status) != 0 ||
        !read_file(own_binary(), (size_t)status.st_size, &contents.binary))
        fail(EXIT_FAILURE, "cannot read %s: %s", own_binary(), strerror(errno));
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

static bool entry_matches(const struct contents *contents, const struct plan_entry *entry, const char *path)
{
    if (entry->kind == ENTRY_LINK)
        return equal(link_target(path), entry->target);
    if (entry->kind == ENTRY_DIR)
        return is_safe(contents, path, S_IFDIR, X_OK);
    struct buffer wanted = content_of(contents, entry), found = {0};
    return is_safe(contents, path, S_IFREG, entry->kind == ENTRY_TEXT ? R_OK : X_OK) &&
           read_file(path, wanted.size, &found) && found.size == wanted.size &&
           memcmp(found.data, wanted.data, found.size) == 0;
}

static bool matches(const struct contents *contents, const char *top)
{
    if (!is_safe(contents, top, S_IFDIR, X_OK))
        return false;
    size_t present = dir_list(top).count;
    for (const struct plan_entry *entry = contents->plan; entry; entry = entry->hh.next) {
        const char *path = path_join(top, entry->path);
        if (!entry_matches(contents, entry, path))
            return false;
        present += entry->kind == ENTRY_DIR ? dir_list(path).count : 0;
    }
    return present == HASH_COUNT(contents->plan);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

static void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

/* Modes are set outright: whatever the umask, an overlay made by root must serve other users. */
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

/* Builds that use the old one go on undisturbed, where the file system can exchange folders. */
static bool put_in_place(const char *staging, const char *top)
{
    if (renameat2(AT_FDCWD, staging, AT_FDCWD, top, RENAME_EXCHANGE) == 0)
        return true;
    remove_tree(top);
    return rename(staging, top) == 0;
}

/* One maker at a time, so the staging folder has a fixed name and the next maker sweeps a killed one's. */
static bool make(const struct contents *contents, const char *top)
{
    const char *staging = path_join(dir_name(top), ".staging");
    if (!path_exists(staging) && matches(contents, top))
        return true;
    int lock = open(dir_name(top), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        return false;
    flock(lock, LOCK_EX);
    remove_tree(staging);
    bool made = matches(contents, top) || (fill(contents, staging) && put_in_place(staging, top));
    int cause = errno;
    remove_tree(staging);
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

/* For a user with no cache: a private folder of an unpredictable name, which later calls find again. */
static const char *private_temporary_dir(const struct strings *env)
{
    const char *tmp = is_dir(env_get(env, "TMPDIR")) ? absolute_path(env_get(env, "TMPDIR")) : "/tmp";
    struct stat status;
    for_each_string (dir, dir_glob(tmp, "hipshim-overlays.*"))
        if (lstat(dir, &status) == 0 && status.st_mode == (S_IFDIR | 0700) && status.st_uid == geteuid())
            return dir;
    return mkdtemp(path_join(tmp, "hipshim-overlays.XXXXXX"));
}

const char *overlay_for(const struct rocm *rocm, const struct strings *env)
{
    struct contents contents = contents_for(rocm, env, FIXED_PREFIX_LINK);
    const char *fixed = installed_path(FIXED_OVERLAY);
    if (matches(&contents, fixed))
        return fixed;

    contents.plan = overlay_plan(rocm, env, dir_name(installed_path("bin")));
    const char *name = name_of(&contents), *dir = cache_dir(env, "overlays");
    if (dir && make(&contents, path_join(dir, name)))
        return path_join(dir, name);
    dir = private_temporary_dir(env);
    if (dir && make(&contents, path_join(dir, name)))
        return path_join(dir, name);
    const char *cause = strerror(errno);
    if (dir)
        rmdir(dir);
    fail(EXIT_FAILURE,
         "cannot make an overlay in the cache or the temporary folder: %s; "
         "set XDG_CACHE_HOME to a folder that you can write",
         cause);
}

const char *overlay_set_up(const struct rocm *rocm, const struct strings *env)
{
    struct contents contents = contents_for(rocm, env, FIXED_PREFIX_LINK);
    const char *top = installed_path(FIXED_OVERLAY);
    if (!make_dirs(dir_name(top), 0755) || !make(&contents, top))
        fail(EXIT_FAILURE, "cannot make %s: %s", top, strerror(errno));
    return top;
}

const char *overlay_for_all_users(const struct rocm *rocm, const struct strings *env)
{
    struct contents contents = contents_for(rocm, env, FIXED_PREFIX_LINK);
    const char *top = installed_path(FIXED_OVERLAY);
    if (!matches(&contents, top))
        fail(EXIT_FAILURE, "%s does not match this ROCm; run `hipshim setup` first", top);
    return top;
}
