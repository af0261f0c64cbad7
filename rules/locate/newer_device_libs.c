#include "base/environment.h"
#include "base/files.h"
#include "config/rule.h"
#include "toolchain/linkers.h"
#include "toolchain/toolchain.h"

#define VARIABLES "HIP_DEVICE_LIB_PATH DEVICE_LIB_PATH"

/* LLVM reads older bitcode, but no newer. */
static bool is_too_new(const char *dir, unsigned clang_major)
{
    struct bytes library = bytes_map(path_join(dir, "ocml.bc"));
    struct object object = object_read(library);
    unsigned major = bitcode_llvm_major(&object);
    bytes_unmap(library);
    return clang_major && major > clang_major;
}

static bool names_newer_libraries(struct command *cmd, const char *variable)
{
    for_each_string (dir, text_split(command_getenv(cmd, variable), ":"))
        if (is_too_new(dir, toolchain_of(cmd)->clang_major))
            return true;
    return false;
}

static bool could_read_newer_libraries(struct command *cmd)
{
    for_each_string (variable, text_split(command_takes_archs(cmd) ? VARIABLES : NULL, " "))
        if (names_newer_libraries(cmd, variable))
            return true;
    return false;
}

static void use_own_libraries(struct command *cmd)
{
    struct strings env = strings_of(cmd->env.items), stale = {0};
    for_each_string (variable, text_split(VARIABLES, " "))
        if (names_newer_libraries(cmd, variable)) {
            strings_add(&stale, variable);
            env_set(&env, variable, NULL);
        }
    const struct toolchain *own = toolchain_under(cmd, &env);
    if (!own->device_libs || is_too_new(own->device_libs, own->clang_major))
        return;
    for_each_string (variable, stale) {
        command_because(cmd, "%s names device libraries of a newer LLVM than this clang.", variable);
        command_setenv(cmd, variable, NULL);
    }
}

RULE(newer_device_libs) = {
    .id = "newer-device-libs",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_read_newer_libraries,
    .apply = use_own_libraries,
    .symptoms = SYMPTOMS("error: cannot open file '*.bc': *Reader: 'LLVM"),
    .triggers = SYMPTOMS("Reader: 'LLVM", "error: cannot open file '*.bc'", "Invalid record"),
    .reason = "A variable names the device libraries of a newer ROCm, which this clang cannot read.",
    .cure = "Unsets HIP_DEVICE_LIB_PATH or DEVICE_LIB_PATH, if clang then finds libraries that it can read.",
    .risk = "The build uses the device libraries that clang finds by itself, which are of another release.",
    .diagnosis.only_if = "HIP_DEVICE_LIB_PATH or DEVICE_LIB_PATH names the folder of that file.",
};
