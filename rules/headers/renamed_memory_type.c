#include "inspect/sources/mentions.h"
#include "rules/port/port.h"
#include "store/install.h"

static bool could_use_old_name(struct command *cmd)
{
    return command_compiles_source(cmd) && command_sources_mention(cmd, "memoryType");
}

static void restore_old_name(struct command *cmd)
{
    search_first(cmd, installed_header("port/memory_type"));
}

RULE(renamed_memory_type) = {
    .id = "renamed-memory-type",
    .tools = TOOL_COMPILERS,
    .opt_in = true,
    .could_need = could_use_old_name,
    .apply = restore_old_name,
    .symptoms = SYMPTOMS("no member named 'memoryType' in '*hipPointerAttribute_t'",
                         "hipPointerAttribute_t'*has no member named 'memoryType'"),
    .reason = "HIP 6 renamed hipPointerAttribute_t's memoryType to type.",
    .cure = "Gives the member both names. The layout stays the same.",
    .risk =
        "HIP 6 also answers differently: plain host memory is hipMemoryTypeUnregistered and no error, and "
        "managed memory is hipMemoryTypeManaged. Old code may take either for device memory.",
};
