#include "inspect/platform.h"

#include "config/symptom.h"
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

/* nvcc does not know the suffix .hip. It needs an -x, which hipcc adds only if there is a C++ source too. */
static bool nvcc_refuses(const struct command *cmd)
{
    if (cmd->failure && symptoms_appear_in((const char *const[]){NVCC_REFUSALS, NULL}, cmd->failure))
        return true;
    bool has_hip_file = false;
    for (size_t i = 0; i < cmd->count; i++) {
        if (matches_any(cmd->args[i].text, "-x* --x --x=* *.cpp *.cxx *.cc *.C"))
            return false;
        has_hip_file |= cmd->args[i].role == ROLE_INPUT && ends_with(cmd->args[i].text, ".hip");
    }
    return has_hip_file;
}

static bool asks_for_nvidia(const struct command *cmd)
{
    return command_getenv(cmd, "HIP_PLATFORM") || names_nvidia_arch(cmd);
}

bool command_only_hints_at_amd(const struct command *cmd)
{
    struct wanted_archs wanted = wanted_archs(cmd->settings, &cmd->env);
    return wanted.ids.count && !cmd->settings->archs.count && !equal(wanted.source, HIPCC_ARCH_VARIABLE) &&
           !asks_for_nvidia(cmd) && !names_gfx_arch(cmd) && !links_amd_code(cmd);
}

/* nvcc rejects a gfx arch, so such an arch takes precedence even over HIP_PLATFORM. */
enum platform command_platform(const struct command *cmd)
{
    if (names_gfx_arch(cmd) || links_amd_code(cmd))
        return PLATFORM_AMD;
    if (asks_for_nvidia(cmd))
        return PLATFORM_NVIDIA;
    if (command_only_hints_at_amd(cmd) && !nvcc_refuses(cmd))
        return PLATFORM_UNKNOWN;
    return wanted_archs(cmd->settings, &cmd->env).ids.count ? PLATFORM_AMD : PLATFORM_UNKNOWN;
}
