#include "tool/overlay/overlay_files.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/message.h"
#include "store/cache.h"
#include "store/install.h"
#include "store/overlay_layout.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

/* For each entry, its path and then a link's target or a file's digest. Each of these ends in a NUL. */
#define MANIFEST ".hipshim-manifest"

/* No build is ever told of this folder, so all that it holds is ours. */
#define UNFINISHED ".unfinished"

enum {
    LARGEST_FILE = 1 << 28
};

struct binary {
    struct buffer content;
    uid_t owner;
};

/* The program that stands in for ROCm's tools. */
static struct binary read_binary(void)
{
    const char *path = wrapper_binary();
    struct binary binary = {0};
    struct stat status;
    if (stat(path, &status) != 0 || !read_file(path, LARGEST_FILE, &binary.content))
        fail(EXIT_FAILURE, "cannot read %s: %s", path, strerror(errno));
    binary.owner = status.st_uid;
    return binary;
}

static struct buffer content_of(const struct plan_entry *file, const struct binary *binary)
{
    struct buffer text = {0};
    if (file->kind == ENTRY_BINARY)
        return binary->content;
    buffer_add_text(&text, file->target);
    return text;
}

static struct buffer manifest_of(const struct plan_entry *entry, const struct binary *binary)
{
    struct buffer manifest = {0};
    const char *binary_digest = digest(binary->content.data, binary->content.size);
    for (; entry; entry = entry->hh.next) {
        const char *mark = entry->kind == ENTRY_DIR      ? ""
                           : entry->kind == ENTRY_LINK   ? entry->target
                           : entry->kind == ENTRY_BINARY ? binary_digest
                                                         : digest(entry->target, strlen(entry->target));
        buffer_add(&manifest, entry->path, strlen(entry->path) + 1);
        buffer_add(&manifest, mark, strlen(mark) + 1);
    }
    return manifest;
}

/* Whoever installed hipshim is trusted already. */
static bool is_safe(const char *path, mode_t type, int use, const struct binary *binary)
{
    struct stat status;
    if (lstat(path, &status) != 0 || (status.st_mode & S_IFMT) != type || access(path, use) != 0)
        return false;
    if (status.st_uid == binary->owner)
        status.st_uid = geteuid();
    return is_trusted(&status);
}

static bool entry_matches(const struct plan_entry *entry, const char *top, const struct binary *binary)
{
    const char *path = path_join(top, entry->path);
    if (entry->kind == ENTRY_LINK)
        return equal(link_target(path), entry->target);
    if (entry->kind == ENTRY_DIR)
        return is_safe(path, S_IFDIR, X_OK, binary);
    if (!is_safe(path, S_IFREG, entry->kind == ENTRY_TEXT ? R_OK : X_OK, binary))
        return false;
    if (entry->kind == ENTRY_BINARY && !equal(entry->path, OVERLAY_BINARY) &&
        same_file(path, path_join(top, OVERLAY_BINARY)))
        return true;
    struct buffer wanted = content_of(entry, binary);
    return file_holds(path, wanted.data, wanted.size);
}

/* The manifest tells this plan from a longer one, as for a ROCm that had more programs. */
static bool matches(const struct plan_entry *plan, const char *top, const struct binary *binary)
{
    struct buffer manifest = manifest_of(plan, binary);
    bool is_whole = is_safe(top, S_IFDIR, X_OK, binary) &&
                    file_holds(path_join(top, MANIFEST), manifest.data, manifest.size);
    for (const struct plan_entry *entry = plan; entry && is_whole; entry = entry->hh.next)
        is_whole = entry_matches(entry, top, binary);
    return is_whole;
}

bool overlay_matches(const struct plan_entry *plan, const char *top)
{
    struct binary binary = read_binary();
    const char *folder = real_path(top);
    return folder && matches(plan, folder, &binary);
}

bool make_open_dir(const char *path)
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

static bool fill(const struct plan_entry *plan, const char *top, const struct binary *binary)
{
    const char *last_binary = NULL;
    bool made = make_open_dir(top) && write_file(path_join(top, MANIFEST), manifest_of(plan, binary), 0644);
    for (const struct plan_entry *entry = plan; entry && made; entry = entry->hh.next) {
        const char *path = path_join(top, entry->path);
        if (entry->kind == ENTRY_DIR) {
            made = make_open_dir(path);
        } else if (entry->kind == ENTRY_LINK) {
            made = symlink(entry->target, path) == 0;
        } else if (entry->kind != ENTRY_BINARY) {
            made = write_file(path, content_of(entry, binary), entry->kind == ENTRY_SCRIPT ? 0755 : 0644);
        } else {
            made = (last_binary && link(last_binary, path) == 0) || write_file(path, binary->content, 0755);
            last_binary = path;
        }
    }
    return made;
}

/* A damaged overlay is left as it is, and the next one gets a number. Returns the first of these places that
 * matches or is free. */
static const char *place_for(const struct plan_entry *plan, const char *dir, const struct binary *binary)
{
    struct buffer manifest = manifest_of(plan, binary);
    const char *first = path_join(dir, digest(manifest.data, manifest.size)), *top = first;
    struct stat status;
    for (int number = 2; lstat(top, &status) == 0 && !matches(plan, top, binary); number++)
        top = format("%s-%d", first, number);
    return top;
}

/* The lock allows a fixed name for the unfinished one, so the next maker cleans up after one that was killed.
 */
const char *overlay_make(const struct plan_entry *plan, const char *dir)
{
    struct binary binary = read_binary();
    int lock = open(dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        return NULL;
    flock(lock, LOCK_EX);
    const char *top = place_for(plan, dir, &binary), *unfinished = path_join(dir, UNFINISHED);
    remove_folder(unfinished);
    bool made = path_exists(top) || (fill(plan, unfinished, &binary) && rename(unfinished, top) == 0);
    int cause = errno;
    remove_folder(unfinished);
    close(lock);
    errno = cause;
    return made ? top : NULL;
}

static bool is_as_made(const char *path, const char *mark)
{
    struct stat status;
    struct buffer content = {0};
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return equal(link_target(path), mark);
    return read_file(path, LARGEST_FILE, &content) && equal(digest(content.data, content.size), mark);
}

static void remove_overlay(const char *top)
{
    struct buffer manifest = {0};
    struct strings fields = {0};
    if (!read_file(path_join(top, MANIFEST), LARGEST_FILE, &manifest))
        return;
    for (size_t at = 0; at < manifest.size; at += strlen(manifest.data + at) + 1)
        strings_add(&fields, manifest.data + at);
    /* Backwards, since a folder is listed before what it holds. */
    for (size_t i = fields.count / 2; i--;) {
        void *memory = alloc_mark();
        const char *path = path_join(top, fields.items[2 * i]), *mark = fields.items[2 * i + 1];
        if (!*mark)
            rmdir(path);
        else if (is_as_made(path, mark))
            unlink(path);
        alloc_release(memory);
    }
    unlink(path_join(top, MANIFEST));
    rmdir(top);
}

bool overlay_remove_all(const char *dir)
{
    remove_folder(path_join(dir, UNFINISHED));
    for_each_string (name, dir_list(dir))
        remove_overlay(path_join(dir, name));
    return rmdir(dir) == 0 || errno == ENOENT;
}
