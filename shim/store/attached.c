#include "store/attached.h"

#include "base/files.h"

/* Read only through the volatile pointer, or the compiler would assume that it keeps this value. */
static const struct attach_stamp stamp = {.marker = "hipshim attach stamp, format 1"};
const struct attach_stamp *const volatile own_stamp = &stamp;

const char *unshimmed_file(const char *path)
{
    const char *file = real_path(path), *kept = file ? format("%s" UNSHIMMED_SUFFIX, file) : NULL;
    return path_exists(kept) ? kept : path;
}

const char *attach_state_above(const char *file)
{
    for (const char *dir = file; *dir == '/' && dir[1];) {
        dir = dir_name(dir);
        if (is_dir(path_join(dir, ATTACH_STATE_DIR)))
            return path_join(dir, ATTACH_STATE_DIR);
    }
    return NULL;
}
