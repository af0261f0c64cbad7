#include "base/files.h"
#include "config/rule.h"
#include "config/wanted_archs.h"
#include "inspect/archs.h"
#include "inspect/links/offload_driver.h"
#include "toolchain/toolchain.h"

/* rocm_agent_enumerator, which hipcc asks, also reads these lists. */
static bool hipcc_has_target_list(struct command *cmd)
{
    const char *root = toolchain_of(cmd)->root;
    return cmd->tool == TOOL_HIPCC && (path_exists(command_getenv(cmd, "ROCM_TARGET_LST")) ||
                                       (root && path_exists(path_join(root, "bin/target.lst"))));
}

/* The text never varies: CuPy hashes what hipcc prints. */
static void warn_of_default_arch(struct command *cmd)
{
    if (command_emits_device_code(cmd) && !command_archs(cmd).count &&
        !wanted_archs(cmd->settings, &cmd->env).ids.count && !hipcc_has_target_list(cmd) &&
        !command_takes_archs_from_objects(cmd))
        command_warn(cmd, "no GPU arch was given or found, and the compiler's default is gfx803 or gfx906; "
                          "set HIPSHIM_ARCH");
}

RULE(arch_missing) = {
    .id = "arch-missing",
    .tools = TOOL_HIP_COMPILERS,
    .apply = warn_of_default_arch,
    .symptoms = SYMPTOMS("no GPU arch was given or found"),
    .reason = "Nothing says which GPU to build for, so the compiler silently picks an old one.",
    .cure = "Warns when device code is built with no arch at all. It changes nothing.",
    .needs = "HIPSHIM_ARCH=YOUR_GPU",
    .risk = "None.",
};
