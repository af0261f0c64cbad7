#include "base/environment.h"
#include "base/files.h"
#include "base/process.h"
#include "rules/setup/setup.h"
#include "store/install.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/rocm.h"
#include "toolchain/toolchain.h"

static void answer_with_overlay(struct command *cmd)
{
    if (!is_cmakes_root_query(tool_named(cmd->name), cmd->argv_in))
        return;
    const char *root = rocm_find(&cmd->env).root;
    if (!calling_cmake_misses_hip(root))
        return;
    struct strings query = strings_of(ARGS(installed_path("bin/hipshim"), "path"));
    struct process_result answer = process_run(&query, &cmd->env, PROBE_SECONDS);
    const char *top = answer.status == 0 ? dir_name(text_trim(answer.out.data)) : NULL;
    if (!top || !is_dir(path_join(top, "lib/cmake/hip-lang")))
        return;
    command_setenv(cmd, "ROCM_PATH", top);
    command_setenv(cmd, "HIP_PATH", top);
}

RULE(cmake_hip_root) = {
    .id = "cmake-hip-root",
    .tools = TOOL_BUILD,
    .apply = answer_with_overlay,
    .symptoms = SYMPTOMS("does not contain the HIP runtime CMake package"),
    .reason = "This CMake looks for HIP's package only in lib/cmake, and this ROCm keeps it elsewhere.",
    .cure = "Under `hipshim run` and `env`, answers CMake's query for the ROCm root with an overlay, "
            "which has the package in that place.",
    .risk = "The build folder names the overlay. The products do not.",
    .diagnosis.unless = SYMPTOMS("_rocm_sdk_core"),
    .diagnosis.only_if = "HIP's CMake package is installed in another folder, such as "
                         "lib/x86_64-linux-gnu/cmake.",
};
