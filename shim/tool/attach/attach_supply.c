#include "tool/attach/attach_supply.h"

#include "base/message.h"
#include "tool/attach/attach_plan.h"
#include "tool/attach/attach_state.h"
#include "toolchain/rocm.h"
#include "wrapper/entry/attach_copy.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define SUPPLIED_NAMES "hipcc hipconfig"

bool is_supplied_tool(const char *path)
{
    struct attach_stamp stamp;
    return read_stamp(path, &stamp) && stamp.is_supplied;
}

struct strings tools_to_supply(const char *tree)
{
    struct strings paths = {0};
    const char *bin = path_join(tree, "bin");
    if (!rocm_clang(tree) || link_target(bin))
        return paths;
    for_each_string (name, text_split(SUPPLIED_NAMES, " ")) {
        const char *path = path_join(bin, name);
        if (!link_target(path) && (!path_exists(path) || is_supplied_tool(path)))
            strings_add(&paths, path);
    }
    return paths;
}

void supply_tool_at(const char *path)
{
    const char *bin = dir_name(path);
    struct buffer shim = stamped_wrapper(path, true);
    struct stat like;
    if (mkdir(bin, 0755) == 0)
        chmod(bin, 0755);
    bool found = stat(bin, &like) == 0;
    like.st_mode = 0755;
    if (!found || !replace_file(path, &shim, &like))
        fail(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
}

/* PREFIX's bin folder, unless it is missing or is a link to somewhere outside. */
static const char *own_bin(const char *prefix)
{
    const char *bin = path_join(prefix, "bin");
    return is_dir(bin) && !link_target(bin) ? bin : NULL;
}

void link_supplied_tools(const char *prefix, const char *tree)
{
    if (!own_bin(prefix) || !is_in_tree(prefix, tree) || !is_pip_tree(tree))
        return;
    for_each_string (tool, tools_to_supply(tree)) {
        const char *link = path_join(own_bin(prefix), base_name(tool));
        if (symlink(path_join("..", after_prefix(tool, path_join(prefix, ""))), link) != 0 && errno != EEXIST)
            fail(EXIT_FAILURE, "cannot make %s: %s", link, strerror(errno));
    }
}

void unlink_supplied_tools(const char *prefix)
{
    for_each_string (name, text_split(own_bin(prefix) ? SUPPLIED_NAMES : "", " ")) {
        const char *link = path_join(own_bin(prefix), name), *target = link_target(link);
        /* pip may have removed the tool, and a copy of the environment may have followed the link. */
        bool is_own =
            target ? matches_any(target, "..*/_rocm_sdk_*") && (is_supplied_tool(link) || !path_exists(link))
                   : is_supplied_tool(link);
        if (is_own && unlink(link) != 0)
            fail(EXIT_FAILURE, "cannot remove %s: %s", link, strerror(errno));
    }
}
