#include "inspect/processors.h"

#include "command/target_id.h"
#include "config/wanted_archs.h"
#include "inspect/archs.h"

static bool says_native(const struct command *cmd)
{
    for_each_option (i, cmd, OPT_OFFLOAD_ARCH)
        if (strstr(command_value(cmd, i), "native"))
            return true;
    return false;
}

struct strings command_processors(const struct command *cmd)
{
    struct strings ids = command_archs(cmd), processors = {0};
    if (says_native(cmd))
        for_each_string (gpu, gpus_present())
            strings_add(&ids, gpu);
    struct target_id id;
    for_each_string (text, ids)
        if (target_id_parse(text, &id) && !strings_has(&processors, id.processor))
            strings_add(&processors, id.processor);
    return processors;
}
