#include "base/files.h"
#include "rules/setup/setup.h"
#include "toolchain/overlay_variables.h"

static void supply(struct command *cmd, const char *name, const char *root)
{
    command_setenv(cmd, name, root);
    if (equal(name, "ROCM_PATH"))
        command_setenv(cmd, SUPPLIED_ROOT_VARIABLE, root);
}

static void replace_if_stale(struct command *cmd, const char *name, const char *root)
{
    const char *value = command_getenv(cmd, name);
    if (!value || is_dir(value))
        return;
    command_because(cmd, "%s names no folder, and build systems look for ROCm there.", name);
    supply(cmd, name, root);
}

static void supply_for_cupy(struct command *cmd, const char *root)
{
    if (command_getenv(cmd, "ROCM_HOME") || !equal(command_getenv(cmd, "CUPY_INSTALL_USE_HIP"), "1"))
        return;
    const char *named = command_getenv(cmd, "ROCM_PATH");
    command_because(cmd, "CuPy is to be built for ROCm, and it looks only in ROCM_HOME.");
    supply(cmd, "ROCM_HOME", named ? named : root);
}

/* One that is unset stays so: PyTorch would prefer it to the ROCm of its own Python environment, and a
 * Makefile to its default. */
static void name_the_root(struct command *cmd)
{
    const char *root = equal(cmd->name, ACTIVATION) ? rocm_root(&cmd->env) : NULL;
    if (!root)
        return;
    replace_if_stale(cmd, "ROCM_HOME", root);
    replace_if_stale(cmd, "ROCM_PATH", root);
    supply_for_cupy(cmd, root);
}

RULE(rocm_variables) = {
    .id = "rocm-variables",
    .tools = TOOL_BUILD,
    .apply = name_the_root,
    .reason = "ROCM_HOME or ROCM_PATH names no folder, and build systems look for ROCm there.",
    .cure = "Under `hipshim run` and `env`, replaces a value that names no folder with the real ROCm. Sets "
            "ROCM_HOME for CuPy's own build. hipcc and clang do not see a ROCM_PATH that was supplied.",
    .risk = "A build that turned GPU support off because the folder was missing will turn it on.",
};
