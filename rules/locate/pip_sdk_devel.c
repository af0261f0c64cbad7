#include "base/files.h"
#include "config/rule.h"
#include "inspect/missing_files.h"
#include "inspect/sources/includes.h"
#include "store/pip_sdk.h"
#include "toolchain/pip_unpack.h"
#include "toolchain/toolchain.h"

/* The core tree that the command names or that its toolchain belongs to, or NULL. */
static const char *core_of(struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++) {
        const struct arg *arg = &cmd->args[i];
        bool names_path = arg->role == ROLE_INPUT || arg->option == OPT_INCLUDE_DIR ||
                          arg->option == OPT_ISYSTEM || arg->option == OPT_IDIRAFTER ||
                          arg->option == OPT_LIBRARY_DIR;
        const char *core = names_path ? pip_sdk_core_above(command_value(cmd, i)) : NULL;
        if (core)
            return core;
    }
    return command_needs_toolchain(cmd) ? pip_sdk_core_above(toolchain_of(cmd)->hip_include) : NULL;
}

static bool takes_core_for_root(struct command *cmd)
{
    return core_of(cmd);
}

/* What PATH would be if the devel tree were the root; NULL if it is not in CORE. */
static const char *counterpart(const char *core, const char *path)
{
    const char *below = equal(pip_sdk_core_above(path), core) ? path + strlen(core) : NULL;
    return below ? format("%s%s", pip_sdk_devel_of(core), below) : NULL;
}

static bool holds_missing_header(const struct command *cmd, const char *dir)
{
    for_each_string (name, missing_headers(cmd->failure))
        if (path_exists(path_join(dir, name)) || path_exists(format("%s/hipccl/%s", dir, name)))
            return true;
    return false;
}

static void add_header_dirs(struct command *cmd, const char *core)
{
    struct strings dirs = {0};
    bool helps = false;
    for_each_string (dir, command_include_dirs(cmd)) {
        const char *other = counterpart(core, dir);
        if (is_dir(other) && !strings_has(&dirs, other)) {
            strings_add(&dirs, other);
            helps |= holds_missing_header(cmd, other);
        }
    }
    for_each_string (dir, helps ? dirs : (struct strings){0})
        command_add(cmd, "-isystem%s", dir);
}

static void add_library_dir(struct command *cmd, const char *core)
{
    const char *dir = path_join(pip_sdk_devel_of(core), "lib");
    for_each_string (name, missing_libraries(cmd->failure))
        if (*name == ':' ? path_exists(path_join(dir, name + 1))
                         : path_exists(format("%s/lib%s.so", dir, name)) ||
                               path_exists(format("%s/lib%s.a", dir, name))) {
            command_add(cmd, "-L%s", dir);
            return;
        }
}

static void redirect_inputs(struct command *cmd, const char *core)
{
    for (size_t i = 0; i < cmd->count; i++) {
        const char *other = cmd->args[i].role == ROLE_INPUT ? counterpart(core, cmd->args[i].text) : NULL;
        if (path_exists(other) && !path_exists(cmd->args[i].text))
            command_replace(cmd, i, other);
    }
}

static void use_devel_tree(struct command *cmd)
{
    const char *core = core_of(cmd);
    pip_sdk_unpack_beside(core, &cmd->env);
    if (!is_dir(pip_sdk_devel_of(core))) {
        command_warn(cmd, "this ROCm from pip has no headers or link libraries beyond HIP's own; "
                          "`pip install 'rocm[devel]'` adds them");
        return;
    }
    add_header_dirs(cmd, core);
    add_library_dir(cmd, core);
    redirect_inputs(cmd, core);
}

RULE(pip_sdk_devel) = {
    .id = "pip-sdk-devel",
    .tools = TOOL_COMPILERS,
    .apply = use_devel_tree,
    .could_need = takes_core_for_root,
    .symptoms = SYMPTOMS("' file not found", "fatal error: *: No such file or directory",
                         MISSING_LIBRARY("*"), "{cannot find ,no such file or directory: '}*_rocm_sdk_core",
                         "_rocm_sdk_core*: No such file"),
    .reason =
        "The build takes pip's _rocm_sdk_core for ROCm's root, and the file is only in _rocm_sdk_devel.",
    .cure = "Adds the matching folders of _rocm_sdk_devel, which it has the SDK unpack if need be.",
    .risk = "The product gets no run path to the libraries in that folder.",
    .diagnosis.with = SYMPTOMS("_rocm_sdk_core"),
    .diagnosis.precedence = PRECEDENCE_ALONE,
    .diagnosis.only_if = "rocm[devel] is installed, and has the file.",
    .diagnosis.otherwise = "Install it with pip, and run `rocm-sdk init`.",
};
