#include "inspect/links/library_path.h"

#include "base/files.h"
#include "base/hashtable.h"

/* Trying every folder for every library is quadratic. After this many tries, the folders are listed once. */
enum {
    PROBES_BEFORE_LISTING = 1000
};

struct listed_file {
    size_t first_dir;
    UT_hash_handle hh;
};

struct library_path library_path_of(const struct command *cmd)
{
    const char *sysroot = command_last_value(cmd, OPT_SYSROOT);
    struct library_path path = {0};
    struct string_set *seen = NULL;
    for_each_option (i, cmd, OPT_LIBRARY_DIR) {
        const char *dir = command_value(cmd, i);
        if (string_set_add(&seen, dir))
            strings_add(&path.dirs, *dir == '=' ? format("%s/%s", sysroot ? sysroot : "", dir + 1) : dir);
    }
    return path;
}

static void list_file(struct library_path *path, const char *name, size_t dir)
{
    struct listed_file *file;
    HASH_FIND_STR(path->files, name, file);
    if (file)
        return;
    file = alloc(sizeof *file);
    file->first_dir = dir;
    HASH_ADD_KEYPTR(hh, path->files, name, strlen(name), file);
}

static void list_folders(struct library_path *path)
{
    list_file(path, ".", 0); /* so that the table exists even if all the folders are empty */
    for (size_t i = 0; i < path->dirs.count; i++)
        for_each_string (name, dir_list(path->dirs.items[i]))
            list_file(path, name, i);
}

/* The index of the first folder that may hold the file NAME. */
static size_t first_candidate(const struct library_path *path, const char *name)
{
    struct listed_file *file;
    if (!path->files || strchr(name, '/'))
        return 0;
    HASH_FIND_STR(path->files, name, file);
    return file ? file->first_dir : path->dirs.count;
}

const char *library_path_find(struct library_path *path, const char *name, bool only_static)
{
    const char *other = *name == ':' ? name + 1 : format("lib%s.a", name);
    const char *shared = *name == ':' || only_static ? NULL : format("lib%s.so", name);
    if (!path->files && path->probes > PROBES_BEFORE_LISTING)
        list_folders(path);
    size_t first = first_candidate(path, other);
    if (shared && first_candidate(path, shared) < first)
        first = first_candidate(path, shared);
    for (size_t i = first; i < path->dirs.count; i++, path->probes++) {
        const char *found = shared ? path_join(path->dirs.items[i], shared) : NULL;
        if (path_exists(found) || path_exists(found = path_join(path->dirs.items[i], other)))
            return found;
    }
    return NULL;
}
