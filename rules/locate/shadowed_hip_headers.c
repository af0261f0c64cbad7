#include "base/files.h"
#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/source_scan.h"
#include "toolchain/toolchain.h"

#define SYSTEM_INCLUDE "/usr/include"

static bool has_dir(const struct command *cmd, enum option option, const char *dir)
{
    for_each_option (i, cmd, option)
        if (same_file(command_value(cmd, i), dir))
            return true;
    return false;
}

/* With -I or CPATH a host compiler reads the headers in DIR. Without, it reads the distribution's. */
static bool build_asks_for(const struct command *cmd, const char *dir)
{
    for_each_string (entry, text_split(command_getenv(cmd, "CPATH"), ":"))
        if (same_file(entry, dir))
            return true;
    return has_dir(cmd, OPT_INCLUDE_DIR, dir);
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
        has_dir(cmd, OPT_ISYSTEM, own) || !same_file(shadow, command_find_header(cmd, HIP_VERSION_HEADER)))
        return;
    /* For host code clang does not name the folder, so an -I for it works. */
    if (!command_compiles_hip(cmd) &&
        (build_asks_for(cmd, own) || command_includes(cmd, "hip/*") != REACH_YES))
        return;
    if (build_asks_for(cmd, own)) {
        command_because(cmd, "The HIP headers in " SYSTEM_INCLUDE " would hide those in %s.", own);
        command_add(cmd, "-isystem%s", own);
    } else {
        command_warn(cmd,
                     "the HIP headers in " SYSTEM_INCLUDE " hide those in %s; to use these, give every "
                     "compiler -isystem %s",
                     own, own);
    }
}

RULE(shadowed_hip_headers) = {
    .id = "shadowed-hip-headers",
    .tools = TOOL_HIP_COMPILERS,
    .apply = put_rocm_first,
    .symptoms = SYMPTOMS("unknown type name 'hip_bfloat16'"),
    .reason = "The distribution's HIP headers hide those of the ROCm in use, even with -I.",
    .cure = "Adds -isystem for ROCm's include folder, where the command names it with -I or CPATH. Otherwise "
            "it warns, because the build's host compiler reads the distribution's headers too.",
    .risk =
        "All of ROCm's headers now come before the distribution's of the same name, as they do for g++ with "
        "that -I. Files that are compiled without it still read the distribution's.",
    .link = "https://github.com/ROCm/hipBLASLt/issues/1697",
};
