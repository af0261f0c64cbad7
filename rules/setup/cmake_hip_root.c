#include "base/environment.h"
#include "base/files.h"
#include "base/process.h"
#include "rules/setup/setup.h"
#include "store/install.h"
#include "store/pip_sdk.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/rocm.h"
#include "toolchain/toolchain.h"

#define HIP_PACKAGE "lib/cmake/hip-lang"

/* CMake takes pip's core tree for the root, and only the devel tree has the package. */
static const char *pip_tree_with_package(const struct command *cmd)
{
    const char *named = command_getenv(cmd, "ROCM_PATH");
    const char *core = pip_sdk_core_above(named ? named : absolute_path(cmd->real));
    if (!core || is_dir(path_join(core, HIP_PACKAGE)))
        return NULL;
    return is_dir(path_join(pip_sdk_devel_of(core), HIP_PACKAGE)) ? pip_sdk_devel_of(core) : NULL;
}

static const char *overlay_with_package(const struct command *cmd, const char *root)
{
    if (!calling_cmake_misses_hip(root))
        return NULL;
    struct strings query = strings_of(ARGS(installed_path("bin/hipshim"), "path"));
    struct process_result answer = process_run(&query, &cmd->env, PROBE_SECONDS);
    const char *top = answer.status == 0 ? dir_name(text_trim(answer.out.data)) : NULL;
    return top && is_dir(path_join(top, HIP_PACKAGE)) ? top : NULL;
}

static void answer_with_other_root(struct command *cmd)
{
    if (!is_cmakes_root_query(tool_named(cmd->name), cmd->argv_in))
        return;
    /* This also has pip's SDK unpack its devel tree. */
    const char *root = rocm_find(&cmd->env).root;
    const char *top = pip_tree_with_package(cmd) ?: overlay_with_package(cmd, root);
    if (!top)
        return;
    command_setenv(cmd, "ROCM_PATH", top);
    command_setenv(cmd, "HIP_PATH", top);
}

RULE(cmake_hip_root) = {
    .id = "cmake-hip-root",
    .tools = TOOL_BUILD,
    .apply = answer_with_other_root,
    .symptoms = SYMPTOMS("does not contain the HIP runtime CMake package"),
    .reason = "This CMake looks for HIP's package only in lib/cmake, and this ROCm keeps it elsewhere.",
    .cure = "Under `hipshim run` and `env`, answers CMake's query for the ROCm root with an overlay, "
            "which has the package in that place. For ROCm from pip, the answer is _rocm_sdk_devel.",
    .risk = "The build folder names the overlay. The products do not.",
    .diagnosis.unless = SYMPTOMS("_rocm_sdk_core"),
    .diagnosis.only_if = "HIP's CMake package is installed in another folder, such as "
                         "lib/x86_64-linux-gnu/cmake.",
};
