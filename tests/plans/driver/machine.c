#include "machine.h"

#include "base/files.h"
#include "base/message.h"
#include "objects.h"
#include "recording.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define FILE_KEYWORDS "file program folder link remove object archive"

/* The cases' own folders, and the files through which hipshim talks to itself. */
#define REAL_PATHS "/tmp /tmp/* /dev/null /dev/stdin /dev/fd/* /proc/self /proc/self/* /proc/[1-9]*"

/* What may go into a recording. The rest, such as /etc/hipshim and the GPUs in /sys, is always absent. */
#define TOOLCHAIN_PATHS                                                                                      \
    "/bin /lib /lib64 /etc /etc/alternatives* /opt /opt/rocm* /usr /usr/bin* /usr/include* /usr/lib* "       \
    "/usr/share*"
#define LISTED_PROGRAMS "clang clang++ ld.lld*"
#define TOOLCHAIN_NAMES "*clang* *hip* *linux* *lld* *llvm* *rocm* [0-9]* *.bc"

static const char *toolchain_name, *root, *undo_folder, *case_folder;
static struct strings removed;
static bool redirecting;

static bool is_system_path(const char *path)
{
    return *path == '/' && !matches_any(path, REAL_PATHS);
}

static const char *below_root(const char *path)
{
    return is_system_path(path) ? format("%s%s", root, path) : path;
}

/* WORDS are the path, and then a link's target or a file's first lines. */
static bool create(const char *keyword, const struct strings *words, struct buffer text)
{
    const char *path = below_root(words->items[0]);
    if (equal(keyword, "folder"))
        return make_dirs(path, 0755);
    make_dirs(dir_name(path), 0755);
    unlink(path);
    if (equal(keyword, "link"))
        return words->count == 2 && symlink(below_root(words->items[1]), path) == 0;
    struct buffer content = buffer_of("");
    if (matches_any(keyword, "object archive"))
        content = equal(keyword, "object") ? object_from(words->items + 1) : archive_of(words->items + 1);
    else
        for (size_t i = 1; i < words->count; i++)
            buffer_printf(&content, "%s\n", words->items[i]);
    buffer_add(&content, buffer_text(&text), text.size);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL, equal(keyword, "program") ? 0755 : 0644);
    return fd >= 0 && write_quietly(fd, content.data, content.size) >= 0 && close(fd) == 0;
}

/* Of a file's content, a recording keeps only version numbers. */
static struct buffer version_lines(const char *path)
{
    struct buffer content = {0}, lines = {0};
    if (matches_any(base_name(path), "version* .hipVersion *[-_]version.h*") &&
        read_file(path, 1 << 16, &content))
        for_each_string (line, text_split(content.data, "\n"))
            if (matches_any(line, "[0-9]* *VERSION*=* #define*VERSION*[0-9]"))
                buffer_printf(&lines, "%s\n", line);
    return lines;
}

static void record_entry(const char *path)
{
    struct stat status;
    if (!matches_any(path, TOOLCHAIN_PATHS) || lstat(below_root(path), &status) == 0 ||
        matches_any(path, strings_join(&removed, " ")) || lstat(path, &status) != 0)
        return;
    const char *keyword = S_ISLNK(status.st_mode)    ? "link"
                          : S_ISDIR(status.st_mode)  ? "folder"
                          : status.st_mode & S_IXUSR ? "program"
                                                     : "file";
    struct strings words = strings_of((const char *const[]){path, link_target(path), NULL});
    struct buffer text = S_ISREG(status.st_mode) ? version_lines(path) : (struct buffer){0};
    create(keyword, &words, text);
    recording_add(keyword, &words, text_as_lines('|', text));
}

/* Records each folder and link on the way to PATH, and returns PATH without links. */
static const char *record_path(const char *path, int links_left)
{
    const char *reached = "/";
    for_each_string (part, text_split(path, "/")) {
        if (equal(part, "."))
            continue;
        const char *folder = reached;
        reached = equal(part, "..") ? dir_name(folder) : path_join(folder, part);
        record_entry(reached);
        const char *target = link_target(below_root(reached));
        if (!target || !links_left)
            continue;
        if (after_prefix(target, root))
            target += strlen(root);
        reached = record_path(*target == '/' ? target : path_join(folder, target), links_left - 1);
    }
    return reached;
}

static void record_access(const char *path, bool with_entries)
{
    if (!equal(recording_in_progress(), toolchain_name) || !is_system_path(path))
        return;
    bool was_redirecting = redirecting;
    redirecting = false;
    const char *reached = record_path(path, 8);
    if (with_entries)
        for_each_string (name, dir_list(reached))
            if (after_prefix(reached, "/opt/") ||
                matches_any(name, ends_with(reached, "/bin") ? LISTED_PROGRAMS : TOOLCHAIN_NAMES))
                record_entry(path_join(reached, name));
    redirecting = was_redirecting;
}

static void fill_root(void)
{
    make_dirs(root, 0755);
    if (equal(recording_in_progress(), toolchain_name))
        return; /* it fills as the engine looks at files */
    for (const struct statement *entry = recording_of(toolchain_name); entry; entry = entry->next) {
        if (!matches_any(entry->keyword, FILE_KEYWORDS))
            continue;
        struct strings words = statement_words(entry, entry->rest);
        if (!create(entry->keyword, &words, entry->text))
            statement_fail(entry, "%s", strerror(errno));
    }
}

/* For the Nth change of a system file, the undo folder has a link N to its place, and what was there as
 * N.old. */
static const char *undo_link(size_t number)
{
    return format("%s/%zu", undo_folder, number);
}

static size_t change_count(void)
{
    size_t count = 0;
    while (link_target(undo_link(count)))
        count++;
    return count;
}

static void set_aside(const char *path)
{
    while (!is_dir(dir_name(path)))
        path = dir_name(path);
    const char *link = undo_link(change_count());
    if (!make_dirs(undo_folder, 0755) || symlink(path, link) != 0 ||
        (rename(path, format("%s.old", link)) != 0 && errno != ENOENT))
        fail(1, "cannot set %s aside: %s", path, strerror(errno));
}

static void undo_changes(void)
{
    for (size_t number = change_count(); number-- > 0;) {
        const char *link = undo_link(number), *path = link_target(link);
        remove_folder(path);
        rename(format("%s.old", link), path);
        unlink(link);
    }
}

void machine_use(const char *toolchain, const char *toolchains_folder, const char *own_folder)
{
    toolchain_name = toolchain;
    root = path_join(toolchains_folder, toolchain);
    undo_folder = path_join(toolchains_folder, ".undo");
    case_folder = own_folder;
    removed = (struct strings){0};
    undo_changes();
    if (!is_dir(root))
        fill_root();
}

bool machine_change(const struct statement *statement)
{
    if (!matches_any(statement->keyword, FILE_KEYWORDS))
        return false;
    struct strings words = statement_words(statement, statement->rest);
    if (!words.count)
        statement_fail(statement, "'%s' needs a path", statement->keyword);
    const char *path = words.items[0];
    bool is_own = *path != '/' || after_prefix(path, format("%s/", case_folder));
    if ((!is_own && !is_system_path(path)) || strstr(format("/%s/", path), "/../"))
        statement_fail(statement, "a case may not change %s, which is outside its own files", path);
    record_access(path, false);
    if (equal(statement->keyword, "link") && words.count == 2)
        record_access(words.items[1], false);
    bool existed = path_exists(below_root(path));
    if (is_system_path(path) && !(existed && equal(statement->keyword, "folder")))
        set_aside(below_root(path));
    if (!equal(statement->keyword, "remove")) {
        if (!create(statement->keyword, &words, placeholders_expand(statement->text)))
            statement_fail(statement, "cannot make %s: %s", path, strerror(errno));
        return true;
    }
    if (words.count > 1 || (!recording_in_progress() && !existed))
        statement_fail(statement, "'remove' takes one path that exists or is recorded");
    strings_add(&removed, format("%s %s/*", path, path));
    remove_folder(below_root(path));
    return true;
}

void machine_redirect(bool on)
{
    redirecting = on;
}

/* A case gives the command another parent by making files in /proc/0. */
static const char *with_cases_parent(const char *path)
{
    const char *name =
        after_prefix(path, "/proc/") ? after_prefix(path, format("/proc/%d/", getppid())) : NULL;
    return name && !faccessat(AT_FDCWD, format("%s/proc/0/%s", root, name), F_OK, 0)
               ? path_join("/proc/0", name)
               : path;
}

static const char *redirected(const char *path)
{
    if (!redirecting)
        return path;
    path = with_cases_parent(path);
    record_access(path, false);
    return below_root(path);
}

/* Returns the new length. */
static size_t strip_root(char *path, size_t length)
{
    size_t root_length = redirecting ? strlen(root) : 0;
    if (!redirecting || length < root_length || memcmp(path, root, root_length) != 0)
        return length;
    if (length == root_length)
        return 1;
    memmove(path, path + root_length, length - root_length);
    return length - root_length;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker sets these names
int __real_access(const char *path, int mode);
int __real_stat(const char *path, struct stat *status);
int __real_lstat(const char *path, struct stat *status);
int __real_open(const char *path, int flags, ...);
DIR *__real_opendir(const char *path);
ssize_t __real_readlink(const char *path, char *target, size_t size);
char *__real_realpath(const char *path, char *resolved);
int __real_symlink(const char *target, const char *path);

/* Without this, link-time optimization would drop the functions that only the linker refers to. */
#define WRAPPER __attribute__((used))

WRAPPER int __wrap_access(const char *path, int mode)
{
    return __real_access(redirected(path), mode);
}

WRAPPER int __wrap_stat(const char *path, struct stat *status)
{
    return __real_stat(redirected(path), status);
}

WRAPPER int __wrap_lstat(const char *path, struct stat *status)
{
    return __real_lstat(redirected(path), status);
}

WRAPPER int __wrap_open(const char *path, int flags, ...)
{
    va_list values;
    va_start(values, flags);
    int mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(values, int) : 0;
    va_end(values);
    return __real_open(redirected(path), flags, mode);
}

WRAPPER DIR *__wrap_opendir(const char *path)
{
    if (redirecting)
        record_access(path, true);
    return __real_opendir(redirected(path));
}

WRAPPER ssize_t __wrap_readlink(const char *path, char *target, size_t size)
{
    ssize_t length = __real_readlink(redirected(path), target, size);
    return length < 0 ? length : (ssize_t)strip_root(target, (size_t)length);
}

WRAPPER char *__wrap_realpath(const char *path, char *resolved)
{
    char *result = __real_realpath(redirected(path), resolved);
    if (result)
        result[strip_root(result, strlen(result))] = '\0';
    return result;
}

WRAPPER int __wrap_symlink(const char *target, const char *path)
{
    return __real_symlink(redirected(target), redirected(path));
}

/* _FORTIFY_SOURCE gives some calls these names. */
WRAPPER int __wrap___open_2(const char *path, int flags)
{
    return __wrap_open(path, flags);
}

WRAPPER char *__wrap___realpath_chk(const char *path, char *resolved, size_t size)
{
    (void)size;
    return __wrap_realpath(path, resolved);
}
// NOLINTEND(bugprone-reserved-identifier)
