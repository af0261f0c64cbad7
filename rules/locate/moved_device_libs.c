#include "base/files.h"
#include "config/rule.h"
#include "toolchain/device_libs.h"
#include "toolchain/toolchain.h"

/* Libraries of another install would not match these headers and this runtime. */
static struct strings dirs_of_same_install(const struct toolchain *toolchain)
{
    struct strings dirs = {0};
    if (toolchain->root && !is_dir(toolchain->root))
        return dirs;
    if (toolchain->root)
        dirs = device_lib_dirs(toolchain->root);
    if (toolchain->resource_dir)
        for_each_string (dir, device_lib_dirs(toolchain->resource_dir))
            strings_add(&dirs, dir);
    return dirs;
}

/* LLVM reads older bitcode, but no newer. */
static const char *newest_readable(const struct toolchain *toolchain)
{
    const char *best = NULL;
    unsigned best_major = 0;
    for_each_string (dir, dirs_of_same_install(toolchain)) {
        unsigned major = device_libs_llvm_major(dir);
        if (major > best_major && major <= toolchain->clang_major) {
            best = dir;
            best_major = major;
        }
    }
    return best;
}

static void point_at_device_libs(struct command *cmd)
{
    if (!command_has_device_pass(cmd) || command_has(cmd, OPT_NO_GPU_LIB) ||
        command_has(cmd, OPT_DEVICE_LIB) || command_has(cmd, OPT_DEVICE_LIB_PATH))
        return;
    const struct toolchain *toolchain = toolchain_of(cmd);
    bool is_lost = toolchain->errors && strstr(toolchain->errors, "cannot find ROCm device library");
    const char *dir = is_lost ? newest_readable(toolchain) : NULL;
    if (dir)
        command_add(cmd, "--rocm-device-lib-path=%s", dir);
}

RULE(moved_device_libs) = {
    .id = "moved-device-libs",
    .tools = TOOL_HIP_COMPILERS,
    .apply = point_at_device_libs,
    .symptoms = SYMPTOMS("cannot find ROCm device library{; p,. P}rovide its path"),
    .reason = "The device libraries lie in a part of the install where this clang does not look.",
    .cure = "Adds --rocm-device-lib-path for the newest libraries of the same install that clang can read.",
    .risk = "None known. Libraries of another install, or of a newer LLVM, are never taken.",
    .link = "https://github.com/ROCm/TheRock/issues/785",
    .diagnosis.only_if = "The device libraries are installed somewhere in the same ROCm.",
};
