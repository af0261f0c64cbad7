#include "config/rule.h"
#include "inspect/archs.h"
#include "toolchain/toolchain.h"

enum {
    FIRST_VERSION_WITH_GENERIC_ARCHS = 6
};

/* No such command can lead to a code object, so it does not wait for the error. With relocatable device code
 * that would come from the link, when it is too late. */
static void raise_version(struct command *cmd)
{
    const char *generic = command_generic_arch(cmd);
    if (!generic || !(command_emits_device_code(cmd) || command_links_device_code(cmd)) ||
        command_has(cmd, OPT_EMIT_LLVM))
        return;
    unsigned version = toolchain_code_object_version(cmd);
    if (!version || version >= FIRST_VERSION_WITH_GENERIC_ARCHS || toolchain_rejects_arch(cmd, generic))
        return;
    command_because(cmd, "%s exists only in code object version 6, and the command would emit version %u.",
                    generic, version);
    const char *option = format("-mcode-object-version=%d", FIRST_VERSION_WITH_GENERIC_ARCHS);
    if (command_has(cmd, OPT_CODE_OBJECT_VERSION))
        command_replace(cmd, cmd->outline.last[OPT_CODE_OBJECT_VERSION] - 1, option);
    else
        command_add(cmd, "%s", option);
}

RULE(generic_arch_version) = {
    .id = "generic-arch-version",
    .tools = TOOL_HIP_COMPILERS,
    .apply = raise_version,
    .symptoms = SYMPTOMS("-generic is only available on code object version 6"),
    .reason = "Generic archs exist only in code object version 6.",
    .cure = "Sets -mcode-object-version=6, in place of a lower version too.",
    .risk =
        "The command's other archs get version 6 as well, which a runtime older than ROCm 6.4 may not load.",
    .diagnosis.explains = "compiler-crash",
};
