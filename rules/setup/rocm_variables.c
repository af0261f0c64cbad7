#include "base/environment.h"
#include "base/files.h"
#include "rules/setup/setup.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/rocm.h"

static void name_the_root(struct command *cmd)
{
    if (!equal(cmd->name, ACTIVATION))
        return;
    const char *root = rocm_find(&cmd->env).root;
    for_each_string (name, text_split("ROCM_HOME ROCM_PATH", " ")) {
        const char *value = command_getenv(cmd, name);
        if (!root || is_dir(value))
            continue;
        command_because(cmd, "%s %s, and build systems look for ROCm there.", name,
                        value ? "names no folder" : "is not set");
        command_setenv(cmd, name, root);
        if (equal(name, "ROCM_PATH"))
            env_set(&cmd->env, SUPPLIED_ROOT_VARIABLE, root);
    }
}

RULE(rocm_variables) = {
    .id = "rocm-variables",
    .tools = TOOL_BUILD,
    .apply = name_the_root,
    .symptoms = SYMPTOMS("ROCM_HOME environment variable is not set"),
    .reason = "ROCM_HOME or ROCM_PATH is unset or names no folder, and build systems look for ROCm there.",
    .cure = "Under `hipshim run` and `env`, sets the variable to the real ROCm. hipcc and clang do not see a "
            "ROCM_PATH that was supplied in this way.",
    .risk = "A build that takes these variables as a request for GPU support will turn that on.",
};
