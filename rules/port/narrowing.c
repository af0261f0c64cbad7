#include "inspect/sources/macros.h"
#include "rules/port/port.h"

/* Any source could have the fault, so only a PyTorch extension or a source that nvcc builds too is watched.
 * A build that names the warning wants this check. */
static bool is_ported_from_cuda(struct command *cmd)
{
    if (!command_compiles_hip(cmd))
        return false;
    bool is_cuda = false;
    for (size_t i = 0; i < cmd->count; i++)
        is_cuda |= cmd->args[i].role == ROLE_INPUT && ends_with(cmd->args[i].text, ".cu");
    if (!is_cuda && !command_macro(cmd, "TORCH_EXTENSION_NAME", PASS_HOST).value)
        return false;
    for (size_t i = 0; i < cmd->count; i++)
        if (matches_any(cmd->args[i].text, "-W*narrowing -pedantic-errors"))
            return false;
    return true;
}

static void make_it_a_warning(struct command *cmd)
{
    command_add(cmd, "-Wno-error=c++11-narrowing");
}

RULE(narrowing) = {
    .id = "narrowing",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .could_need = is_ported_from_cuda,
    .apply = make_it_a_warning,
    .symptoms = SYMPTOMS("error: non-constant-expression cannot be narrowed"),
    .reason =
        "A value is narrowed inside braces, which is a warning for nvcc and GCC, and an error for clang.",
    .cure = "Makes it a warning in a .cu source or a PyTorch extension. The value is converted as by an "
            "assignment.",
    .risk = "As under nvcc, a value that does not fit is cut short.",
    .diagnosis.not_near = SYMPTOMS("{comgr-,HIPRTC_ERROR}"),
    .diagnosis.with = SYMPTOMS("{@rocm}"),
    .diagnosis.only_if = "The source is a .cu file or part of a PyTorch extension, and is compiled as HIP.",
    .diagnosis.otherwise = "Add a cast, or -Wno-error=c++11-narrowing.",
};
