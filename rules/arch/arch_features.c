#include "command/target_id.h"
#include "config/rule.h"
#include "inspect/archs.h"
#include "toolchain/toolchain.h"

static const char *without_impossible_features(struct command *cmd, const char *text, void *context)
{
    (void)context;
    struct target_id id;
    const struct processor *processor =
        strchr(text, ':') && target_id_parse(text, &id) ? processor_named(id.processor) : NULL;
    if (!processor)
        return text;
    id.sramecc = processor->has_sramecc ? id.sramecc : FEATURE_ANY;
    id.xnack = processor->has_xnack ? id.xnack : FEATURE_ANY;
    return !equal(target_id_text(&id), text) && toolchain_rejects_arch(cmd, text) ? target_id_text(&id)
                                                                                  : text;
}

static void drop_impossible_features(struct command *cmd)
{
    if (command_checks_archs(cmd))
        command_edit_archs(cmd, without_impossible_features, NULL);
}

RULE(arch_features) = {
    .id = "arch-features",
    .tools = TOOL_HIP_COMPILERS,
    .apply = drop_impossible_features,
    .symptoms = SYMPTOMS("invalid target ID 'gfx*:xnack", "invalid target ID 'gfx*:sramecc"),
    .reason = "The target id switches xnack or sramecc on a processor that has no such mode.",
    .cure = "Drops a feature suffix that the processor does not have.",
    .risk = "None known: the processor has one mode, and the code is for that.",
};
