#include "archs.h"
#include "rule.h"
#include "target_id.h"

struct clashes {
    struct strings given, kept;
};

static const char *without_clash(struct command *cmd, const char *id, void *context)
{
    (void)cmd;
    struct clashes *clashes = context;
    const char *general = target_id_without_clash(&clashes->given, id);
    if (equal(general, id))
        return id;
    if (strings_has(&clashes->kept, general))
        return NULL;
    strings_add(&clashes->kept, general);
    return general;
}

static void settle_clashes(struct command *cmd)
{
    if (command_checks_archs(cmd))
        command_edit_archs(cmd, without_clash, &(struct clashes){command_archs(cmd), command_archs(cmd)});
}

RULE(arch_clash) = {
    .id = "arch-clash",
    .phase = PHASE_ARCH_CLASH,
    .tools = TOOL_HIP_COMPILERS,
    .apply = settle_clashes,
    .symptoms = SYMPTOMS("invalid offload arch combinations"),
    .reason = "Two target ids of one processor clash, since only one of them names xnack or sramecc.",
    .cure = "Keeps the id without the feature, whose code runs in either mode.",
    .risk = "Code for either mode can be a little slower than code for one.",
};
