#include "inspect/hipcc_archs.h"

#include "inspect/archs.h"
#include "toolchain/enumerator.h"

bool command_learn_hipccs_archs(struct command *cmd)
{
    if (cmd->tool != TOOL_HIPCC || command_find_arch_option(cmd, 0) < cmd->count ||
        command_getenv(cmd, HIPCC_ARCH_VARIABLE))
        return false;
    struct strings ids = command_found_archs(cmd).ids;
    cmd->found_archs = ids.count ? strings_join(&ids, ",") : NULL;
    return ids.count;
}
