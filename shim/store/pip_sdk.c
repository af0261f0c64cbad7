#include "store/pip_sdk.h"

#include "base/files.h"

/* A build of the SDK may add the same suffix to both names. */
#define CORE_NAME "_rocm_sdk_core"
#define DEVEL_NAME "_rocm_sdk_devel"
#define ARCHIVE_PACKAGE "rocm_sdk_devel"

const char *pip_sdk_core_above(const char *path)
{
    const char *name = path ? strstr(path, "/" CORE_NAME) : NULL;
    return name ? text_copy(path, (size_t)(strchrnul(name + 1, '/') - path)) : NULL;
}

const char *pip_sdk_devel_of(const char *core)
{
    return format("%s/" DEVEL_NAME "%s", dir_name(core), base_name(core) + strlen(CORE_NAME));
}

bool pip_sdk_devel_is_packed(const char *core)
{
    return !is_dir(pip_sdk_devel_of(core)) && is_dir(path_join(dir_name(core), ARCHIVE_PACKAGE));
}

struct strings pip_sdk_trees(const char *prefix)
{
    struct strings trees = dir_glob(prefix, "lib/python3*/*-packages/" DEVEL_NAME "*");
    strings_append(&trees, dir_glob(prefix, "lib/python3*/*-packages/" CORE_NAME "*").items);
    return trees;
}
