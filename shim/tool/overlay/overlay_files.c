#include "tool/overlay/overlay_files.h"

#include "base/files.h"
#include "base/message.h"
#include "store/overlay_layout.h"
#include "tool/overlay/overlay_contents.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LARGEST_TEXT = 1 << 14,
    LARGEST_BINARY = 1 << 28,
};

struct walk {
    const char *top;
    struct strings real_folders; /* of the ROCm that the overlay was made for */
    struct overlay_files files;
};

static bool is_real_dir(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_marker(const char *path)
{
    return after_prefix(base_name(path), ".hipshim-") || equal(path, OVERLAY_BINARY);
}

static bool is_own_link(const struct walk *walk, const char *path, const char *target)
{
    if (is_marker(path) || strstr(path, "/" OVERLAY_BOUND_TOOLS "/") ||
        ends_with(target, "/" OVERLAY_BINARY) ||
        matches_any(path, "llvm lib/llvm lib lib64 amdgcn/bitcode bin/ld.lld-*.0 " OVERLAY_CMAKE_ROOT "/*"))
        return true;
    for_each_string (folder, walk->real_folders)
        if (after_prefix(target, format("%s/", folder)) && equal(base_name(target), base_name(path)))
            return true;
    return false;
}

static bool has_same_content(const char *a, const char *b)
{
    struct stat first, second;
    struct buffer content = {0};
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_size == second.st_size &&
           (same_file(a, b) ||
            (read_file(a, LARGEST_BINARY, &content) && file_holds(b, content.data, content.size)));
}

static bool is_own_file(const struct walk *walk, const char *path)
{
    const char *file = path_join(walk->top, path);
    if (is_marker(path) || has_same_content(file, path_join(walk->top, OVERLAY_BINARY)))
        return true;
    struct buffer text = {0};
    return read_file(file, LARGEST_TEXT, &text) && (after_prefix(buffer_text(&text), CMAKE_FORWARD_START) ||
                                                    after_prefix(buffer_text(&text), CMAKE_SEARCH_START) ||
                                                    after_prefix(buffer_text(&text), SCRIPT_START));
}

static void visit(struct walk *walk, const char *dir)
{
    for_each_string (name, dir_list(path_join(walk->top, dir))) {
        const char *path = *dir ? path_join(dir, name) : name, *file = path_join(walk->top, path);
        struct stat status;
        if (lstat(file, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode)) {
            visit(walk, path);
            continue;
        }
        const char *target = link_target(file);
        bool is_own =
            target ? is_own_link(walk, path, target) : S_ISREG(status.st_mode) && is_own_file(walk, path);
        strings_add(is_own ? &walk->files.own : &walk->files.foreign, path);
    }
}

struct overlay_files overlay_files_in(const char *top)
{
    struct walk walk = {.top = top};
    for_each_string (dir, text_split(". llvm llvm/bin", " ")) {
        const char *real = overlay_counterpart(path_join(top, dir));
        if (real)
            strings_add(&walk.real_folders, real);
    }
    if (is_real_dir(top))
        visit(&walk, "");
    return walk.files;
}

static void remove_empty_folders(const char *dir)
{
    if (!is_real_dir(dir))
        return;
    for_each_string (name, dir_list(dir))
        remove_empty_folders(path_join(dir, name));
    rmdir(dir);
}

/* The markers and the links to folders go last. If this is interrupted, they still identify the rest. */
static bool remove_files(const char *top, const struct strings *own)
{
    for (int is_last_pass = 0; is_last_pass <= 1; is_last_pass++)
        for_each_string (path, *own)
            if ((is_marker(path) || equal(path, "llvm")) == is_last_pass)
                unlink(path_join(top, path));
    remove_empty_folders(top);
    return !is_real_dir(top);
}

bool overlay_remove_own_files(const char *top)
{
    struct overlay_files files = overlay_files_in(top);
    return remove_files(top, &files.own);
}

bool overlay_remove_if_pristine(const char *top)
{
    struct overlay_files files = overlay_files_in(top);
    return !files.foreign.count && remove_files(top, &files.own);
}

/* A link on the way would lead out of the overlay, into the real ROCm. */
static bool make_own_folders(const char *top, const char *dir)
{
    for_each_string (name, text_split(dir, "/")) {
        top = path_join(top, name);
        if (mkdir(top, 0755) != 0 && !is_real_dir(top))
            return false;
    }
    return true;
}

void overlay_retire(const char *old, const char *top)
{
    struct overlay_files files = overlay_files_in(old);
    for_each_string (path, files.foreign) {
        struct stat status;
        const char *place = path_join(top, path);
        if (is_real_dir(top) && make_own_folders(top, dir_name(path)) && lstat(place, &status) != 0)
            rename(path_join(old, path), place);
    }
    if (remove_files(old, &files.own))
        return;
    char *kept = mkdtemp(format("%s.kept-XXXXXX", top));
    if (kept && rename(old, kept) == 0 && chmod(kept, 0755) == 0)
        say("warning: files that a build had put into the overlay %s are now in %s", top, kept);
}
