#include "inspect/sources/includes.h"
#include "rules/port/port.h"
#include "toolchain/toolchain.h"

enum {
    FIRST_CLANG_WITHOUT_THEM = 23
};

/* HIP's headers for the other small floating-point types include hip_fp16.h. */
static bool could_lack_declarations(struct command *cmd)
{
    return command_compiles_hip(cmd) && toolchain_of(cmd)->clang_major >= FIRST_CLANG_WITHOUT_THEM &&
           hip_sources_mention(cmd, "hip_fp hip_bf16 hip_ext_ocp");
}

static void declare_functions(struct command *cmd)
{
    command_force_header(cmd, "-include", "port/fp16_declarations.h");
}

RULE(fp16_declarations) = {
    .id = "fp16-declarations",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_lack_declarations,
    .apply = declare_functions,
    .symptoms = SYMPTOMS("use of undeclared identifier '__ocml_*f16'"),
    .reason =
        "This HIP's hip_fp16.h expects clang to declare the half functions, and clang 23 no longer does.",
    .cure = "Includes the declarations that HIP keeps for other compilers.",
    .risk = "None known.",
};
