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
    .symptoms = SYMPTOMS("invalid target ID 'gfx", "gpu architecture: gfx"),
    .reason = "The toolchain is too old for an arch in the list.",
    .cure = "Leaves out the archs that the toolchain cannot build, if another remains.",
    .risk = "The product fails at run time on those GPUs.",
};
