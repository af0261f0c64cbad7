#include "base/files.h"
#include "command/toolkit_paths.h"
#include "config/rule.h"
#include "store/toolkit_layout.h"

/* Debian's is in /usr/bin. Any other nvcc outside a toolkit is somebody's wrapper. */
static bool is_other_nvcc(const char *path, const char *top)
{
    const char *file = real_path(path);
    return toolkit_twin(top, file) || equal(file, "/usr/bin/nvcc");
}

static void use_own_toolkit(struct command *cmd)
{
    const char *top = command_getenv(cmd, TOOLKIT_VARIABLE);
    if (!top)
        return;
    if (cmd->tool != TOOL_BUILD)
        command_use_toolkit(cmd, top);
    else if (equal(cmd->name, "nvcc") && is_other_nvcc(cmd->real, top))
        command_use_tool(cmd, path_join(top, TOOLKIT_NVCC));
}

RULE(cuda_toolkit) = {
    .id = "cuda-toolkit",
    .tools = TOOL_COMPILERS | TOOL_BUILD,
    .apply = use_own_toolkit,
    .reason = "The build spells out a path in NVIDIA's toolkit, whose parts do not fit those of `--cuda`.",
    .cure = "Under `--cuda`, leads such headers, libraries and calls of nvcc to hipshim's toolkit.",
    .risk = "A header or library that only NVIDIA's toolkit has, such as cuDNN's, is no longer found there.",
};
