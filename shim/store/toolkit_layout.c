#include "store/toolkit_layout.h"

#include "base/files.h"

static bool is_toolkit(const char *dir)
{
    if (equal(dir_name(dir), "/usr/local") && matches_any(base_name(dir), "cuda cuda-[0-9]*"))
        return true;
    return is_dir(path_join(dir, "nvvm")) && is_program(path_join(dir, TOOLKIT_NVCC)) &&
           !same_file(dir, "/usr") && !same_file(dir, "/usr/local") &&
           !path_exists(path_join(dir, "conda-meta"));
}

/* From the root down, so that TOP/bin/../include gives TOP. */
const char *toolkit_above(const char *path)
{
    for (const char *end = path; path && *path == '/' && *end;) {
        end += 1 + strcspn(end + 1, "/");
        const char *dir = text_copy(path, (size_t)(end - path));
        if (is_toolkit(dir))
            return dir;
    }
    return NULL;
}

const char *toolkit_twin(const char *top, const char *path)
{
    const char *other = toolkit_above(path);
    if (!other || same_file(other, top))
        return NULL;
    struct strings parts = {0};
    for_each_string (part, text_split(path + strlen(other), "/"))
        if (equal(part, "..") && parts.count)
            strings_remove(&parts, parts.count - 1);
        else if (!matches_any(part, ". targets *-linux cccl"))
            strings_add(&parts, equal(part, "lib") ? TOOLKIT_LIBRARIES : part);
    if (!parts.count)
        return top;
    const char *rest = strings_join(&parts, "/");
    bool has_twin =
        matches_any(parts.items[0], "include " TOOLKIT_LIBRARIES) || matches_any(rest, "bin " TOOLKIT_NVCC);
    return has_twin ? path_join(top, rest) : NULL;
}
