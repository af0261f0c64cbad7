#include "config/rule.h"
#include "inspect/links/rdc_objects.h"

static void mark_as_hip_link(struct command *cmd)
{
    if (command_has(cmd, OPT_HIP_LINK) || !command_may_lack_rdc_flags(cmd))
        return;
    for (const struct rdc_object *object = rdc_objects(cmd); object; object = object->next)
        if (object->is_needed) {
            command_add(cmd, "--hip-link");
            return;
        }
}

RULE(clang_hip_link) = {
    .id = "clang-hip-link",
    .tools = TOOL_CLANG,
    .apply = mark_as_hip_link,
    .reason = "Objects hold relocatable device code, and clang takes the link for one of plain host code.",
    .cure = "Adds --hip-link, after which rdc-link supplies the rest.",
    .risk = "None known.",
};
