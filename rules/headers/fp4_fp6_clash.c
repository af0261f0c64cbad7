#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/mentions.h"
#include "inspect/sources/tokens.h"

#define HELPERS "half_to_f16 half2_to_f16x2 hipbf16_to_bf16 hipbf162_to_bf16x2"

static bool could_include_both(struct command *cmd)
{
    return command_compiles_hip(cmd) && command_sources_mention(cmd, "hip_fp4") &&
           command_sources_mention(cmd, "hip_fp6");
}

/* They are static, so no other file can tell. */
static void rename_helpers(struct command *cmd)
{
    const char *path = command_find_header(cmd, "hip/amd_detail/amd_hip_fp6.h"), *text = header_text(path);
    if (!text || command_remaps_header(cmd, path))
        return;
    struct buffer fixed = {0};
    const char *copied = text;
    for (struct token token = {0}; token_next(text, &token);)
        if (matches_any(token_text(&token), HELPERS)) {
            buffer_printf(&fixed, "%.*s_for_fp6", (int)(token.end - copied), copied);
            copied = token.end;
        }
    if (!fixed.size)
        return;
    buffer_add_text(&fixed, copied);
    command_remap_header(cmd, path, &fixed);
}

RULE(fp4_fp6_clash) = {
    .id = "fp4-fp6-clash",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_include_both,
    .apply = rename_helpers,
    .symptoms = SYMPTOMS("amd_hip_fp{4,6}.h:*: error: redefinition of '{half,hipbf16}*_to_"),
    .reason = "hip_fp4.h and hip_fp6.h define the same private functions, so no source can include both.",
    .cure = "Makes clang read a copy of hip_fp6.h in which they have other names.",
    .risk = "None known.",
};
