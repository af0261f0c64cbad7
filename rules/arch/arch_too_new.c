#include "command/target_id.h"
#include "config/rule.h"
#include "inspect/archs.h"
#include "toolchain/toolchain.h"

static bool is_too_new(struct command *cmd, const char *text)
{
    struct target_id id;
    return target_id_parse(text, &id) &&
           (toolchain_rejects_arch(cmd, id.processor) || toolchain_lacks_library_for(cmd, id.processor));
}

static const char *unless_too_new(struct command *cmd, const char *text, void *context)
{
    (void)context;
    if (!is_too_new(cmd, text))
        return text;
    command_warn(cmd, "%s is left out, because this toolchain cannot build it", text);
    return NULL;
}

/* With no arch left, the compiler would pick one silently. */
static void drop_too_new(struct command *cmd)
{
    if (!command_checks_archs(cmd))
        return;
    for_each_string (id, command_archs(cmd))
        if (!is_too_new(cmd, id)) {
            command_edit_archs(cmd, unless_too_new, NULL);
            return;
        }
}

RULE(arch_too_new) = {
    .id = "arch-too-new",
    .tools = TOOL_HIP_COMPILERS,
    .opt_in = true,
    .apply = drop_too_new,
    .symptoms = SYMPTOMS("invalid target ID 'gfx", "gpu architecture: gfx",
                         "'gfx*' is not a recognized processor", "unknown target CPU 'gfx"),
    .reason = "The toolchain is too old for an arch in the list.",
    .cure = "Leaves out the archs that the toolchain cannot build, if another remains.",
    .risk = "The product fails at run time on those GPUs.",
    .diagnosis.only_if =
        "The same command also names an arch that the compiler knows, and you do not need the "
        "rejected one.",
    .diagnosis.otherwise =
        "Check the name, and use a ROCm that supports the GPU: gfx1100 needs 5.3, gfx942 6.0, "
        "gfx1201 6.4 and gfx950 7.0. Check also that the build runs ROCm's clang and not the "
        "distribution's.",
};
