#include "base/files.h"
#include "config/rule.h"
#include "inspect/sources/macros.h"
#include "inspect/sources/source_scan.h"
#include "store/install.h"
#include "toolchain/toolchain.h"

#include <stdlib.h>

#define OVERLOADS_DIR "libstdcxx"

enum {
    FIRST_GCC_THAT_ALWAYS_NAMES_THE_HANDLER = 14,
    FIRST_GCC_THAT_ASSERTS_UNOPTIMIZED = 15,
    FIRST_CLANG_WITH_OVERLOADS = 21,
};

static unsigned gcc_major(struct command *cmd)
{
    const char *dir = toolchain_of(cmd)->gcc_dir;
    return dir ? (unsigned)strtoul(base_name(dir), NULL, 10) : 0;
}

static bool device_defines(const struct command *cmd, const char *name)
{
    return command_macro(cmd, name, PASS_DEVICE).value;
}

static bool asserts_on_device(struct command *cmd)
{
    if (device_defines(cmd, "_GLIBCXX_ASSERTIONS") || device_defines(cmd, "_GLIBCXX_DEBUG"))
        return true;
    const char *level = command_last_value(cmd, OPT_OPTIMIZE);
    bool unoptimized = level ? equal(level, "0") : cmd->tool != TOOL_HIPCC;
    return unoptimized && gcc_major(cmd) >= FIRST_GCC_THAT_ASSERTS_UNOPTIMIZED &&
           !device_defines(cmd, "_GLIBCXX_NO_ASSERTIONS");
}

/* Some older releases have had them backported. */
static bool clang_has_overloads(const struct toolchain *toolchain)
{
    return toolchain->clang_major >= FIRST_CLANG_WITH_OVERLOADS ||
           (toolchain->resource_dir &&
            path_exists(path_join(toolchain->resource_dir, "include/cuda_wrappers/bits/c++config.h")));
}

static bool uses_the_library(struct command *cmd)
{
    return command_search_sources(cmd, &(struct source_search){.text = "std::"}) != REACH_NO ||
           command_search_sources(cmd, &(struct source_search){.text = "namespace std"}) != REACH_NO;
}

static bool has_added_overloads(const struct command *cmd)
{
    for_each_option (i, cmd, OPT_ISYSTEM)
        if (ends_with(command_value(cmd, i), INSTALLED_HEADERS "/" OVERLOADS_DIR))
            return true;
    return false;
}

/* clang's own overloads call abort(), which only hip_runtime.h defines for the device. */
static bool lacks_abort(struct command *cmd)
{
    return !command_macro(cmd, "__builtin_abort", PASS_DEVICE).named &&
           command_includes(cmd, "hip/hip_runtime.h") == REACH_NO;
}

static bool may_call_handler(struct command *cmd)
{
    if (!command_has_device_pass(cmd) || equal(command_last_value(cmd, OPT_STDLIB), "libc++"))
        return false;
    bool asserts = asserts_on_device(cmd);
    if (!asserts && gcc_major(cmd) < FIRST_GCC_THAT_ALWAYS_NAMES_THE_HANDLER)
        return false;
    return (clang_has_overloads(toolchain_of(cmd)) ? asserts && lacks_abort(cmd)
                                                   : !has_added_overloads(cmd)) &&
           uses_the_library(cmd);
}

/* A missing abort() shows only at the link, when it is too late to compile it again. */
static bool fails_too_late(struct command *cmd)
{
    return command_defers_device_link(cmd) && clang_has_overloads(toolchain_of(cmd)) &&
           command_search_sources(cmd, &(struct source_search){.text = "void abort"}) == REACH_NO;
}

static void cure_assertions(struct command *cmd)
{
    if (clang_has_overloads(toolchain_of(cmd))) {
        command_because(
            cmd, "libstdc++'s assertions call abort(), which device code lacks without hip_runtime.h.");
        command_add(cmd, "-Xarch_device");
        command_add(cmd, "-D__builtin_abort=__builtin_trap");
    } else if (installed_header(OVERLOADS_DIR)) {
        command_add(cmd, "-isystem%s", installed_header(OVERLOADS_DIR));
    }
}

RULE(glibcxx_assertions) = {
    .id = "glibcxx-assertions",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = may_call_handler,
    .is_certain = fails_too_late,
    .apply = cure_assertions,
    .symptoms = SYMPTOMS("reference to __host__ function '__glibcxx_assert_fail'",
                         "reference to __host__ function '__replacement_assert'",
                         "lld: error: undefined hidden symbol: abort"),
    .triggers = SYMPTOMS("error: *'__glibcxx_assert_fail'", "error: *'__replacement_assert'",
                         "symbol: abort"),
    .reason = "libstdc++'s assertions call a handler that exists on the host only.",
    .cure = "Makes a failed assertion trap in device code. The host's assertions stay as they are.",
    .risk = "The checks cost time in kernels; -Xarch_device -U_GLIBCXX_ASSERTIONS takes them out. The other "
            "checks of _GLIBCXX_DEBUG still fail to compile for the device.",
    .link = "https://github.com/ROCm/rocSOLVER/issues/1026",
};
