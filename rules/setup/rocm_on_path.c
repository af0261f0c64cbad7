#include "base/environment.h"
#include "base/files.h"
#include "rules/setup/setup.h"
#include "toolchain/rocm.h"

/* CMake searches the system's prefixes, those of its variable, and the folder above each bin on PATH. */
static bool cmake_would_miss(const struct command *cmd, const char *root)
{
    if (matches_any(root, "/usr /usr/local") || !dir_glob(root, "lib*/cmake/hip").count)
        return false;
    for_each_string (prefix, text_split(command_getenv(cmd, "CMAKE_PREFIX_PATH"), ":"))
        if (same_file(prefix, root))
            return false;
    return true;
}

static void add_rocm_programs(struct command *cmd)
{
    if (!equal(cmd->name, ACTIVATION))
        return;
    struct rocm rocm = rocm_find(&cmd->env);
    if (!rocm.root || !is_dir(path_join(rocm.root, "bin")))
        return;
    if (!env_which(&cmd->env, "hipcc"))
        command_because(cmd, "ROCm's programs are not on PATH.");
    else if (!cmake_would_miss(cmd, rocm.root))
        return;
    append_to_path(cmd, path_join(rocm.root, "bin"));
}

RULE(rocm_on_path) = {
    .id = "rocm-on-path",
    .tools = TOOL_BUILD,
    .apply = add_rocm_programs,
    .symptoms = SYMPTOMS("Could not find a package configuration file provided by \"hip\""),
    .reason = "ROCm's bin folder is not on PATH, so CMake's find_package cannot find ROCm's packages.",
    .cure = "Under `hipshim run` and `env`, adds ROCm's bin folder at the end of PATH.",
    .risk = "A build that looks for an optional ROCm now finds it.",
};
