#include "command/openmp.h"
#include "config/rule.h"
#include "inspect/links/offload_driver.h"
#include "inspect/links/rdc_objects.h"

static void mark_as_hip_link(struct command *cmd)
{
    if (command_links_hip(cmd) || !command_may_lack_rdc_flags(cmd))
        return;
    for (const struct rdc_object *object = rdc_objects(cmd); object; object = object->next)
        if (object->is_needed) {
            if (!object->is_for_new_driver ||
                !(command_offloads_openmp(cmd) || command_runs_linker_wrapper(cmd)))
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
