#include "command/openmp.h"

#include "command/classify.h"

static bool all_match(const char *list, const char *patterns)
{
    for_each_string (item, text_split(text_lower(list), LIST_SEPARATORS))
        if (!matches_any(item, patterns))
            return false;
    return true;
}

/* With GCC's runtime, clang generates no offload code. */
bool command_has_openmp(const struct command *cmd)
{
    return command_has_flag(cmd, OPT_OPENMP, OPT_NO_OPENMP) &&
           !ends_with(cmd->args[cmd->outline.last[OPT_OPENMP] - 1].text, "=libgomp");
}

bool command_offloads_openmp(const struct command *cmd)
{
    if (!(cmd->tool & TOOL_HIP_COMPILERS) || !command_has_openmp(cmd) ||
        command_has_input(cmd, LANGUAGE_HIP) || command_has_input(cmd, LANGUAGE_OTHER))
        return false;
    const char *triples = command_last_value(cmd, OPT_OPENMP_TARGETS);
    if (triples)
        return *triples && all_match(triples, "amdgcn* amdgpu*");
    for_each_option (i, cmd, OPT_OFFLOAD_ARCH)
        if (!all_match(command_value(cmd, i), "gfx* native"))
            return false;
    /* hipcc drops the archs of a command that compiles no HIP, and so builds for the host alone. */
    return cmd->tool == TOOL_CLANG && command_has(cmd, OPT_OFFLOAD_ARCH);
}

const char *openmp_target_arch(const struct command *cmd, size_t index)
{
    return after_prefix(command_value(cmd, index), "-march=");
}

bool command_takes_openmp_archs(const struct command *cmd)
{
    if (!command_compiles_source(cmd) || !command_offloads_openmp(cmd))
        return false;
    for_each_option (i, cmd, OPT_XOPENMP_TARGET)
        if (openmp_target_arch(cmd, i))
            return false;
    return true;
}
