#include "inspect/links/linker_choice.h"

bool command_may_link_with_lld(const struct command *cmd)
{
    if (cmd->tool == TOOL_LLD)
        return true;
    if (cmd->outline.stage != STAGE_LINK)
        return false;
    for (size_t i = cmd->count; i-- > 0;) {
        const char *text = cmd->args[i].text;
        if (after_prefix(text, "-fuse-ld=") || after_prefix(text, "--ld-path="))
            return strstr(text, "lld");
    }
    return cmd->tool != TOOL_HOST_CC;
}
