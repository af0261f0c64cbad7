#include "hipcc/hipcc.h"

#include "base/files.h"
#include "base/message.h"
#include "hipcc/reports.h"
#include "store/overlay_layout.h"
#include "toolchain/rocm.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static const char *root_for(const struct tool_request *tool, const struct strings *env)
{
    const char *bin = tool->path ? dir_name(absolute_path(tool->path)) : NULL;
    const char *root = bin ? overlay_counterpart(dir_name(bin)) : NULL;
    if (!root && bin && !tool->path_is_self)
        root = equal(base_name(bin), "bin") ? dir_name(bin) : NULL;
    else if (!root || equal(root, NO_COUNTERPART))
        root = rocm_find(env).root;
    return root && rocm_clang(root) && !path_exists(format("%s/bin/%s", root, tool->name)) ? root : NULL;
}

static const char *path_for(const struct tool_request *tool, const struct strings *env)
{
    if (!(tool_named(tool->name) & (TOOL_HIPCC | TOOL_HIPCONFIG)))
        return NULL;
    const char *root = tool->supplied_root ? tool->supplied_root : root_for(tool, env);
    return root ? path_join(path_join(root, "bin"), tool->name) : NULL;
}

static struct own_hipcc hipcc_at(const char *path, const char *const *argv, const struct strings *env)
{
    struct own_hipcc hipcc = own_hipcc_of(dir_name(dir_name(path)), argv, env);
    if (!hipcc.clang)
        fail(EXIT_NOT_FOUND, "%s has neither a %s nor a clang", hipcc.hip_root, base_name(path));
    return hipcc;
}

static bool is_hipconfig(const char *path)
{
    return tool_named(base_name(path)) == TOOL_HIPCONFIG;
}

static struct strings clang_command(const char *const *argv, const struct strings *env)
{
    struct strings command = {0};
    if (is_hipconfig(argv[0]) || !hipcc_needs_clang(argv + 1))
        return command;
    struct own_hipcc hipcc = hipcc_at(argv[0], argv + 1, env);
    strings_add(&command, hipcc.clang);
    strings_append(&command, own_hipcc_translate(&hipcc, argv + 1, env).arguments.items);
    return command;
}

static void start(struct invocation *call)
{
    const char *const *argv = call->argv.items;
    struct own_hipcc hipcc = hipcc_at(argv[0], argv + 1, &call->env);
    struct strings command = clang_command(argv, &call->env);
    struct buffer report = is_hipconfig(argv[0]) ? hipconfig_report(&hipcc, argv + 1)
                                                 : hipcc_report(&hipcc, argv + 1, &command, &call->env);
    if (!write_all(STDOUT_FILENO, &report))
        fail(EXIT_FAILURE, "cannot write to stdout: %s", strerror(errno));
    call->file = command.count ? command.items[0] : NULL;
    call->argv = command;
}

const struct driver hipcc_driver = {.rule = OWN_HIPCC_RULE,
                                    .path_for = path_for,
                                    .builtin = {.start = start, .inner_command = clang_command}};

const char *own_hipcc_clang(const char *path, const char *const *argv, const struct strings *env)
{
    const struct builtin *builtin = builtin_at(path);
    return builtin && builtin->start == start ? hipcc_at(path, argv, env).clang : NULL;
}
