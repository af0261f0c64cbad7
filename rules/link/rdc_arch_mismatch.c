#include "config/rule.h"
#include "inspect/archs.h"
#include "inspect/links/rdc_objects.h"

static void warn_of_missing_code(struct command *cmd)
{
    if (!command_links_device_code(cmd))
        return;
    const struct rdc_object *objects = rdc_objects(cmd);
    for_each_string (id, command_archs(cmd))
        for (const struct rdc_object *object = objects; object; object = object->next)
            if (object->is_needed && !rdc_object_serves(cmd, object, id)) {
                command_warn(cmd, "the link is for %s, but %s has device code only for %s", id,
                             object->input->path, strings_join(&object->targets, ", "));
                break;
            }
}

RULE(rdc_arch_mismatch) = {
    .id = "rdc-arch-mismatch",
    .tools = TOOL_HIP_COMPILERS,
    .apply = warn_of_missing_code,
    .symptoms = SYMPTOMS("the link is for *, but * has device code only for"),
    .reason =
        "clang links an arch that the objects were not compiled for, and silently leaves out their kernels.",
    .cure = "Warns when a link of relocatable device code names such an arch. It changes nothing.",
    .risk = "None.",
};
