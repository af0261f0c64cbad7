#include "wrapper/entry/attach_copy.h"

#include "toolchain/rocm.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* Copies SIZE bytes to FOUND from where the file has TEXT. It is mapped, since a clang is too large to read.
 */
static bool find_in_file(const char *path, const char *text, void *found, size_t size)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    struct stat status;
    size_t length = fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
    char *data = mmap(NULL, length, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    if (data == MAP_FAILED)
        return false;
    const char *place = memmem(data, length, text, strlen(text));
    bool has_it = place && size <= length - (size_t)(place - data);
    if (has_it && size)
        memcpy(found, place, size);
    munmap(data, length);
    return has_it;
}

bool file_has_text(const char *path, const char *text)
{
    return find_in_file(path, text, NULL, 0);
}

bool read_stamp(const char *path, struct attach_stamp *stamp)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size <= LARGEST_HIPSHIM &&
           find_in_file(path, own_stamp->marker, stamp, sizeof *stamp) &&
           memchr(stamp->path, '\0', sizeof stamp->path);
}

bool is_attached_copy(const char *path)
{
    struct attach_stamp stamp;
    return !link_target(path) && read_stamp(path, &stamp) && *stamp.path;
}

static bool fill_file(int fd, const struct buffer *content, const struct stat *like)
{
    /* Only root can give a file away. Another user's file must at least keep its group. */
    if (fchown(fd, geteuid() == 0 ? like->st_uid : geteuid(), like->st_gid) != 0 && errno != EPERM &&
        errno != EINVAL)
        return false;
    errno = ENOSPC; /* the cause of a short write */
    return write_quietly(fd, content->data, content->size) == (ssize_t)content->size &&
           fchmod(fd, like->st_mode & ACCESSPERMS) == 0 && fsync(fd) == 0;
}

bool replace_file(const char *path, const struct buffer *content, const struct stat *like)
{
    const char *unfinished = format("%s" UNFINISHED_SUFFIX, path);
    unlink(unfinished);
    if (!link_target(path) && file_holds(path, content->data, content->size))
        return true;
    int fd = open(unfinished, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0)
        return false;
    bool filled = fill_file(fd, content, like);
    if (close(fd) == 0 && filled && rename(unfinished, path) == 0)
        return true;
    int cause = errno;
    unlink(unfinished);
    errno = cause;
    return false;
}

static bool has_real_tool(const char *shim, const struct attach_stamp *stamp)
{
    return stamp->is_supplied ? rocm_clang(dir_name(dir_name(shim))) != NULL
                              : path_exists(format("%s" UNSHIMMED_SUFFIX, shim));
}

/* The stamp does not say where the root ends, so each end of its path is tried in each folder above COPY. */
const char *shim_behind_copy(const char *copy, const struct attach_stamp *stamp)
{
    const char *neighbour = path_join(dir_name(copy), base_name(stamp->path));
    if (has_real_tool(neighbour, stamp))
        return neighbour;
    for (const char *dir = copy; *dir == '/' && dir[1];) {
        dir = dir_name(dir);
        for (const char *slash = strchr(stamp->path, '/'); slash; slash = strchr(slash + 1, '/')) {
            const char *shim = path_join(dir, slash + 1);
            struct attach_stamp other;
            if (has_real_tool(shim, stamp) && read_stamp(shim, &other) && equal(other.path, stamp->path))
                return shim;
        }
    }
    /* An upgrade may have overwritten the shim, and left the real tool. */
    return has_real_tool(stamp->path, stamp) ? format("%s", stamp->path) : NULL;
}

bool adopt_linked_copy(const char *copy, const struct attach_stamp *stamp)
{
    const char *shim = stamp->is_supplied ? NULL : shim_behind_copy(copy, stamp);
    const char *kept = format("%s" UNSHIMMED_SUFFIX, copy);
    return shim && (link(format("%s" UNSHIMMED_SUFFIX, shim), kept) == 0 || errno == EEXIST);
}
