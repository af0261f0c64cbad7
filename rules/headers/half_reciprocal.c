#include "base/files.h"
#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/macros.h"
#include "inspect/sources/mentions.h"
#include "toolchain/hip_release.h"
#include "toolchain/toolchain.h"

#define MISSING "__llvm_amdgcn_rcp_f16"
#define RENAMING "-D" MISSING "=__ocml_native_rcp_f16"

/* In clang 15's own header the commas are an operator, so both halves get the second value. */
#define HALVES MISSING "(__x.x), " MISSING "(__x.y)"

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
    const char *resource_dir = toolchain_of(cmd)->resource_dir;
    const char *path =
        resource_dir ? path_join(resource_dir, "include/__clang_hip_libdevice_declares.h") : NULL;
    const char *text = header_text(path);
    if (text && strstr(text, "(" HALVES ")")) {
        struct buffer fixed = {0};
        buffer_add_text(&fixed, text_replaced(text, "(" HALVES ")", "{" HALVES "}"));
        command_remap_header(cmd, path, &fixed);
        if (!command_remaps_header(cmd, path))
            return;
    }
    command_add(cmd, RENAMING);
}

RULE(half_reciprocal) = {
    .id = "half-reciprocal",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_call_missing_function,
    .apply = call_library_function,
    .symptoms = SYMPTOMS("undefined {,hidden }symbol: " MISSING "$"),
    .reason = "hrcp and h2rcp of HIP 5.2 call a function that its device library no longer has.",
    .cure = "Makes them call __ocml_native_rcp_f16, which is the same instruction, and makes clang read a "
            "copy of the header in which h2rcp keeps both halves.",
    .risk = "None known.",
    .diagnosis.only_if = "The error comes from a compile, and not from a link with -fgpu-rdc.",
    .diagnosis.otherwise = "Divide 1 by the value instead, or use a newer HIP.",
};
