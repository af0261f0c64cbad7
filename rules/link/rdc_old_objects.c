#include "config/rule.h"
#include "inspect/links/host_link.h"
#include "inspect/links/offload_driver.h"
#include "inspect/links/rdc_objects.h"

static const struct rdc_object *first_needed(const struct rdc_object *objects, bool for_new_driver)
{
    for (const struct rdc_object *object = objects; object; object = object->next)
        if ((object->is_needed || object->is_openmp) && object->is_for_new_driver == for_new_driver)
            return object;
    return NULL;
}

static bool links_old_objects(struct command *cmd)
{
    return command_links_hip(cmd) && !command_links_partially(cmd) && first_needed(rdc_objects(cmd), false) &&
           command_uses_new_driver(cmd);
}

/* The old driver would leave out the device code of newer objects without a word. */
static void use_old_driver(struct command *cmd)
{
    const struct rdc_object *objects = rdc_objects(cmd), *newer = first_needed(objects, true);
    const char *path = first_needed(objects, false)->input->path;
    if (newer)
        command_warn(cmd,
                     "%s is from clang's old offload driver and %s from its new one, and no link takes "
                     "both; compile them with the same clang and options",
                     path, newer->input->path);
    else if (!command_can_use_old_driver(cmd))
        command_warn(cmd,
                     "%s is from clang's old offload driver, which this link cannot use; compile it again "
                     "with this clang",
                     path);
    else
        command_add(cmd, "--no-offload-new-driver");
}

RULE(rdc_old_objects) = {
    .id = "rdc-old-objects",
    .tools = TOOL_HIP_COMPILERS,
    .apply = use_old_driver,
    .could_need = links_old_objects,
    .symptoms = SYMPTOMS(UNDEFINED_SYMBOL("__hip_{fatbin,gpubin_handle}")),
    .reason = "The objects' device code is from clang's old offload driver, and the link uses the new one.",
    .cure =
        "Adds --no-offload-new-driver, if clang still has the old driver and no object needs the new one.",
    .risk = "None known. With clang 24, or with objects of both kinds, the error stays and a warning "
            "explains it.",
    .diagnosis.not_near = SYMPTOMS("{ld-temp.o,.lto.,lto.tmp}"),
    .diagnosis.only_if = "The link is by clang 23 or later, and the objects are from an older one.",
};
