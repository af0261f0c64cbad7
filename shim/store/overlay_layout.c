#include "store/overlay_layout.h"

#include "base/files.h"

const char *overlay_counterpart(const char *dir)
{
    return link_target(path_join(dir, OVERLAY_COUNTERPART_LINK));
}

const char *overlay_above(const char *path)
{
    for (; path && *path == '/' && path[1]; path = dir_name(path))
        if (link_target(path_join(path, OVERLAY_PREFIX_LINK)))
            return path;
    return NULL;
}

const char *overlay_bound_tool(const char *dir, const char *name)
{
    return link_target(path_join(path_join(dir, OVERLAY_BOUND_TOOLS), name));
}
