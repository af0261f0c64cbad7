#include "base/files.h"
#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/source_scan.h"
#include "toolchain/toolchain.h"

#define SYSTEM_INCLUDE "/usr/include"

static bool has_isystem(const struct command *cmd, const char *dir)
{
    for_each_option (i, cmd, OPT_ISYSTEM)
        if (same_file(command_value(cmd, i), dir))
            return true;
    return false;
}

/* clang names ROCm's folder with -idirafter, and a system folder keeps its place even if -I names it too. */
static void put_rocm_first(struct command *cmd)
{
    if (!command_compiles_source(cmd) || !command_needs_toolchain(cmd) || command_has(cmd, OPT_NO_GPU_INC))
        return;
    const struct toolchain *toolchain = toolchain_of(cmd);
    const char *own = toolchain->hip_include, *sysroot = command_last_value(cmd, OPT_SYSROOT);
    if (!own || toolchain->lacks_hip || (!sysroot && equal(own, SYSTEM_INCLUDE)))
        return;
    const char *shadow = format("%s" SYSTEM_INCLUDE "/" HIP_VERSION_HEADER, sysroot ? sysroot : "");
    if (!path_exists(shadow) || same_file(shadow, path_join(own, HIP_VERSION_HEADER)) ||
        has_isystem(cmd, own) || !same_file(shadow, command_find_header(cmd, HIP_VERSION_HEADER)))
        return;
    if (command_compiles_hip(cmd) || command_includes(cmd, "hip/*") == REACH_YES) {
        command_because(cmd, "The HIP headers in " SYSTEM_INCLUDE " would hide those in %s.", own);
        command_add(cmd, "-isystem%s", own);
    }
}

RULE(shadowed_hip_headers) = {
    .id = "shadowed-hip-headers",
    .tools = TOOL_HIP_COMPILERS,
    .apply = put_rocm_first,
    .symptoms = SYMPTOMS("unknown type name 'hip_bfloat16'"),
    .reason = "The distribution's HIP headers hide those of the ROCm in use, even with -I.",
    .cure = "Adds -isystem for ROCm's include folder.",
    .risk = "All of ROCm's headers now come before the distribution's of the same name.",
    .link = "https://github.com/ROCm/hipBLASLt/issues/1697",
};
