#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* MAKEFLAGS names the jobserver's descriptors even in children for which make has closed them. Our own
 * descriptors must not reuse those low numbers. */
enum {
    FIRST_PRIVATE_FD = 40
};

enum {
    OPEN_FOLDERS = 16,
    LOCK_POLL_MS = 5,
};

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *dir_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? text_copy(path, slash == path ? 1 : (size_t)(slash - path)) : text_copy(".", 1);
}

char *path_join(const char *dir, const char *name)
{
    char *path = alloc(strlen(dir) + strlen(name) + 2);
    stpcpy(stpcpy(stpcpy(path, dir), ends_with(dir, "/") ? "" : "/"), name);
    return path;
}

const char *absolute_path(const char *path)
{
    char cwd[PATH_MAX];
    return *path == '/' || !getcwd(cwd, sizeof cwd) ? path : path_join(cwd, path);
}

char *real_path(const char *path)
{
    char resolved[PATH_MAX];
    return path && realpath(path, resolved) ? text_copy(resolved, strlen(resolved)) : NULL;
}

char *link_target(const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? text_copy(target, (size_t)length) : NULL;
}

bool path_exists(const char *path)
{
    return path && access(path, F_OK) == 0;
}

bool is_dir(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_program(const char *path)
{
    return path && access(path, X_OK) == 0 && !is_dir(path);
}

bool is_script(const char *path)
{
    char start[2];
    int fd = path ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    if (fd < 0)
        return false;
    bool has_mark = read(fd, start, sizeof start) == sizeof start && memcmp(start, "#!", sizeof start) == 0;
    close(fd);
    return has_mark;
}

bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int by_version(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

struct strings dir_list(const char *dir)
{
    struct strings names = {0};
    DIR *stream = opendir(dir);
    if (!stream)
        return names;
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (!equal(entry->d_name, ".") && !equal(entry->d_name, ".."))
            strings_add(&names, text_copy(entry->d_name, strlen(entry->d_name)));
    closedir(stream);
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, by_version);
    return names;
}

/* glob(3) is not used, because it would pull the name service (NSS) into a static binary. */
struct strings dir_glob(const char *dir, const char *pattern)
{
    struct strings found = {0};
    strings_add(&found, dir);
    for_each_string (part, text_split(pattern, "/")) {
        struct strings next = {0};
        for_each_string (parent, found) {
            if (!strpbrk(part, "*?[")) {
                if (path_exists(path_join(parent, part)))
                    strings_add(&next, path_join(parent, part));
                continue;
            }
            struct strings names = dir_list(parent);
            for (size_t i = names.count; i-- > 0;)
                if (fnmatch(part, names.items[i], FNM_PERIOD) == 0)
                    strings_add(&next, path_join(parent, names.items[i]));
        }
        found = next;
    }
    return found;
}

bool make_dirs(const char *path, mode_t mode)
{
    if (mkdir(path, mode) == 0 || errno == EEXIST)
        return true;
    return errno == ENOENT && !equal(path, dir_name(path)) && make_dirs(dir_name(path), mode) &&
           (mkdir(path, mode) == 0 || errno == EEXIST);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status, (void)kind, (void)position;
    return remove(path);
}

bool remove_folder(const char *path)
{
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0;
}

static bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* The removal of a file shows in its folder. A time in the future comes from another machine's clock. */
bool changed_since(const char *path, struct timespec start)
{
    struct stat status;
    struct timespec now;
    if (stat(path, &status) != 0 && stat(dir_name(path), &status) != 0)
        return false;
    clock_gettime(CLOCK_REALTIME, &now);
    return is_later(status.st_ctim, start) && !is_later(status.st_ctim, now);
}

bool lock_byte(int fd, off_t byte, int seconds)
{
    struct flock range = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    for (long long waited = 0; fcntl(fd, F_OFD_SETLK, &range) != 0; waited += LOCK_POLL_MS) {
        if (errno != EAGAIN || waited >= seconds * 1000LL)
            return false;
        usleep(LOCK_POLL_MS * 1000);
    }
    return true;
}

bool can_be_replaced(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? S_ISREG(status.st_mode) : errno == ENOENT;
}

bool move_file(const char *from, const char *to)
{
    if (rename(from, to) == 0)
        return true;
    struct buffer content = {0};
    const char *beside = format("%s.%d.tmp", to, getpid());
    bool moved = read_file(from, SIZE_MAX / 4, &content) &&
                 write_whole_file(beside, content.data, content.size) && rename(beside, to) == 0;
    if (!moved)
        unlink(beside);
    return moved;
}

bool read_all(int fd, size_t limit, struct buffer *into)
{
    struct stat status;
    size_t expected = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    size_t start = into->size;
    for (size_t room = expected + 1; expected <= limit && into->size - start <= limit; room = 1) {
        into->data = alloc_reserve(into->data, &into->capacity, into->size + room + 1, 1);
        ssize_t got = read(fd, into->data + into->size, into->capacity - into->size - 1);
        if (got > 0)
            into->size += (size_t)got;
        into->data[into->size] = '\0';
        if (got == 0 || (got < 0 && errno != EINTR))
            return got == 0;
    }
    errno = EFBIG;
    return false;
}

bool read_file(const char *path, size_t limit, struct buffer *into)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool whole = read_all(fd, limit, into);
    int cause = errno;
    close(fd);
    errno = cause;
    return whole;
}

bool file_holds(const char *path, const void *data, size_t size)
{
    struct buffer found = {0};
    return read_file(path, size, &found) && found.size == size &&
           (!size || memcmp(found.data, data, size) == 0);
}

ssize_t write_quietly(int fd, const void *data, size_t size)
{
    sigset_t quiet, before;
    sigemptyset(&quiet);
    sigaddset(&quiet, SIGPIPE);
    sigaddset(&quiet, SIGXFSZ);
    sigprocmask(SIG_BLOCK, &quiet, &before);
    ssize_t written = write(fd, data, size);
    int cause = errno;
    if (written != (ssize_t)size)
        sigtimedwait(&quiet, NULL, &(struct timespec){0});
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return written;
}

bool write_whole_file(const char *path, const void *data, size_t size)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0)
        return false;
    bool written = write_quietly(fd, data, size) == (ssize_t)size;
    return close(fd) == 0 && written;
}

bool write_all(int fd, const struct buffer *text)
{
    for (size_t done = 0; done < text->size;) {
        ssize_t written = write(fd, text->data + done, text->size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else
            return false;
    }
    return true;
}

int above_stdio(int fd)
{
    if (fd < 0)
        return -1;
    int moved = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(fd);
    return moved;
}

int memory_file(const void *data, size_t size)
{
    int created = memfd_create("hipshim", MFD_CLOEXEC);
    if (created < 0)
        return -1;
    int fd =
        write_quietly(created, data, size) == (ssize_t)size ? fcntl(created, F_DUPFD, FIRST_PRIVATE_FD) : -1;
    lseek(created, 0, SEEK_SET);
    close(created);
    return fd;
}
