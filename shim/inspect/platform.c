#include "inspect/platform.h"

#include "config/wanted_archs.h"
#include "inspect/archs.h"
#include "inspect/links/host_link.h"
#include "objects/host_bundles.h"

static bool names_gfx_arch(const struct command *cmd)
{
    for_each_string (id, command_option_archs(cmd))
        if (after_prefix(id, "gfx"))
            return true;
    return false;
}

static bool names_nvidia_arch(const struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (matches_any(cmd->args[i].text, "sm_[0-9]* compute_[0-9]* *=sm_[0-9]* *=compute_[0-9]*"))
            return true;
    return false;
}

static void note_bundle(const struct bundle *bundle, void *found)
{
    *(bool *)found |= bundle->count > 0;
}

static bool links_amd_code(const struct command *cmd)
{
    bool found = false;
    for (const struct host_input *input = host_link_inputs(cmd); input && !found; input = input->next)
        host_bundles_visit(input->content, note_bundle, &found);
    return found;
}

/* nvcc rejects a gfx arch, so such an arch takes precedence even over HIP_PLATFORM. */
enum platform command_platform(const struct command *cmd)
{
    if (names_gfx_arch(cmd) || links_amd_code(cmd))
        return PLATFORM_AMD;
    if (command_getenv(cmd, "HIP_PLATFORM") || names_nvidia_arch(cmd))
        return PLATFORM_NVIDIA;
    return wanted_archs(cmd->settings, &cmd->env).ids.count ? PLATFORM_AMD : PLATFORM_UNKNOWN;
}
