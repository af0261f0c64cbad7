#include "config/rule.h"
#include "inspect/sources/macros.h"
#include "inspect/sources/mentions.h"
#include "toolchain/hip_release.h"

#define MISSING "__llvm_amdgcn_rcp_f16"
#define RENAMING "-D" MISSING "=__ocml_native_rcp_f16"

enum {
    FIRST_HIP_WITHOUT_THE_NAME = 600
};

static bool could_call_missing_function(struct command *cmd)
{
    return command_has_device_pass(cmd) && command_emits_device_code(cmd) &&
           !command_defers_device_link(cmd) && hip_release(cmd) < FIRST_HIP_WITHOUT_THE_NAME &&
           !command_macro(cmd, MISSING, PASS_DEVICE).named && command_sources_mention(cmd, "hrcp h2rcp");
}

static void call_library_function(struct command *cmd)
{
    command_add(cmd, RENAMING);
}

RULE(half_reciprocal) = {
    .id = "half-reciprocal",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_call_missing_function,
    .apply = call_library_function,
    .symptoms = SYMPTOMS("undefined {,hidden }symbol: " MISSING "$"),
    .reason = "hrcp and h2rcp of HIP 5.2 call a function that its device library no longer has.",
    .cure = "Makes them call __ocml_native_rcp_f16, which is the same instruction.",
    .risk = "None known.",
    .diagnosis.only_if = "The error comes from a compile, and not from a link with -fgpu-rdc.",
    .diagnosis.otherwise = "Compile the sources with " RENAMING ".",
};
