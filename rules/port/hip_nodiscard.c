#include "rules/port/port.h"
#include "store/install.h"

/* A build that names these warnings wants exactly this check. */
static bool has_general_werror(struct command *cmd)
{
    bool has_werror = false;
    for (size_t i = 0; i < cmd->count; i++) {
        const char *name = after_prefix(cmd->args[i].text, "-Werror");
        if (name && matches_any(name, "=unused-result =unused-value"))
            return false;
        has_werror |= name && !*name;
    }
    return has_werror && command_compiles_for_hip(cmd);
}

static void drop_attribute(struct command *cmd)
{
    if (strstr(cmd->failure, "hip") || strstr(cmd->failure, "cuda"))
        search_first(cmd, installed_header("port/nodiscard"));
}

RULE(hip_nodiscard) = {
    .id = "hip-nodiscard",
    .tools = TOOL_COMPILERS,
    .is_port = true,
    .could_need = has_general_werror,
    .apply = drop_attribute,
    .symptoms = SYMPTOMS("error: ignoring return* value of * declared with *nodiscard"),
    .reason = "HIP's hipError_t is [[nodiscard]] and CUDA's cudaError_t is not, so ported code fails under "
              "-Werror.",
    .cure = "Declares hipError_t without that attribute. Other discarded results stay errors.",
    .risk = "That file's unchecked HIP calls go unreported. -Werror=unused-result or -Werror=unused-value "
            "keeps the error.",
    .link = "https://github.com/pytorch/pytorch/issues/62511",
    .diagnosis.near = SYMPTOMS("{hip,cuda}{@capital}"),
};
