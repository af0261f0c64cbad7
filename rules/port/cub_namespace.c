#include "inspect/sources/includes.h"
#include "rules/port/port.h"

static bool could_name_cub(struct command *cmd)
{
    return hip_sources_mention(cmd, "cub");
}

static void add_alias(struct command *cmd)
{
    command_force_header(cmd, "-include", "port/cub_namespace.h");
}

RULE(cub_namespace) = {
    .id = "cub-namespace",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .could_need = could_name_cub,
    .apply = add_alias,
    .symptoms = SYMPTOMS("use of undeclared identifier 'cub'",
                         "no member named 'cub' in the global namespace", "no namespace named 'cub'",
                         "using namespace cub;"),
    .reason = "hipify renames only some of the cub:: names, and hipCUB has no such namespace.",
    .cure = "Makes cub an alias of hipcub.",
    .risk = "None known.",
    .diagnosis.near = SYMPTOMS("error"),
};
