#include "base/files.h"
#include "config/rule.h"
#include "inspect/archs.h"
#include "toolchain/device_libs.h"
#include "toolchain/toolchain.h"

enum {
    VERSION_WITHOUT_LIBRARY = 4
};

/* With a hand-written list of libraries clang looks for no ABI library. A list with ockl needs one, which
 * abi-library then adds for the version that is settled here. */
static bool needs_abi_library(const struct command *cmd)
{
    if (command_has(cmd, OPT_NO_GPU_LIB) || command_has_matching(cmd, OPT_DEVICE_LIB, "*abi_version*"))
        return false;
    return !command_has(cmd, OPT_DEVICE_LIB) || command_has_matching(cmd, OPT_DEVICE_LIB, "*ockl* *opencl*");
}

/* Supplying the missing library would be wrong: a runtime of that age cannot load the newer format. */
static void lower_version(struct command *cmd)
{
    if (!command_has_device_pass(cmd) || command_has(cmd, OPT_CODE_OBJECT_VERSION) || !needs_abi_library(cmd))
        return;
    const struct toolchain *toolchain = toolchain_of(cmd);
    if (!toolchain->lacks_default_abi_library || !toolchain->device_libs || command_generic_arch(cmd))
        return;
    unsigned usual = toolchain_code_object_version(cmd), version = usual;
    while (version > VERSION_WITHOUT_LIBRARY &&
           !path_exists(path_join(toolchain->device_libs, abi_library_name(100 * version))))
        version--;
    if (version == usual)
        return;
    command_because(cmd, "clang emits code object v%u, and %s has nothing past v%u.", usual,
                    toolchain->device_libs, version);
    command_add(cmd, "-mcode-object-version=%u", version);
}

RULE(code_object_version) = {
    .id = "code-object-version",
    .tools = TOOL_HIP_COMPILERS,
    .apply = lower_version,
    .symptoms = SYMPTOMS("cannot find ROCm device library*for ABI version"),
    .reason = "clang is newer than ROCm, whose device libraries have nothing for its code object version.",
    .cure = "Lowers -mcode-object-version to the highest that the device libraries serve.",
    .risk = "None known. A version on the command line, or a generic arch, keeps the error.",
    .link = "https://github.com/llvm/llvm-project/issues/134771",
    .diagnosis.only_if = "The command does not ask for that version itself, and has no generic arch.",
    .diagnosis.otherwise = "Install device libraries of the same release as clang.",
};
