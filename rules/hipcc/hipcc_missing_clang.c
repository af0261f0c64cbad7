#include "base/environment.h"
#include "base/files.h"
#include "config/rule.h"
#include "inspect/platform.h"
#include "store/layouts.h"
#include "toolchain/toolchain.h"

static bool finds_clang_in(const struct command *cmd, const char *dir)
{
    struct strings env = strings_of(cmd->env.items);
    env_set(&env, "HIP_CLANG_PATH", dir);
    env_set(&env, "HIP_PLATFORM", "amd");
    return toolchain_under(cmd, &env)->cc1;
}

static void point_at_clang(struct command *cmd)
{
    const struct toolchain *toolchain = toolchain_of(cmd);
    if (!toolchain->is_broken || toolchain->cc1 || is_program(toolchain->clang) ||
        command_getenv(cmd, "HIP_CLANG_PATH") ||
        (toolchain->is_nvidia && command_platform(cmd) != PLATFORM_AMD))
        return;
    const char *hipcc = real_path(cmd->real);
    const char *root = command_has(cmd, OPT_ROCM_PATH) ? command_last_value(cmd, OPT_ROCM_PATH)
                                                       : command_getenv(cmd, "ROCM_PATH");
    if (!root && hipcc)
        root = dir_name(dir_name(hipcc));
    if (!root)
        return;
    for_each_string (clang, layout_files(root, PART_LLVM_PROGRAMS, "clang++"))
        if (is_program(clang) && finds_clang_in(cmd, dir_name(clang))) {
            command_setenv(cmd, "HIP_CLANG_PATH", dir_name(clang));
            return;
        }
}

RULE(hipcc_missing_clang) = {
    .id = "hipcc-missing-clang",
    .tools = TOOL_HIPCC,
    .apply = point_at_clang,
    .symptoms = SYMPTOMS("/bin/clang++: not found", "/bin/clang++: No such file or directory"),
    .reason = "The install's clang lies in a folder where this hipcc does not look.",
    .cure = "Sets HIP_CLANG_PATH to the clang of the same install.",
    .risk = "None known.",
    .diagnosis.only_if = "The same install has a clang in another folder.",
};
