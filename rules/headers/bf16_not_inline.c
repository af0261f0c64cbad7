#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/source_scan.h"
#include "inspect/sources/tokens.h"
#include "toolchain/hip_release.h"

#define HEADER "hip/amd_detail/amd_hip_bf16.h"

enum {
    FIRST_FAULTY_HIP = 507,
    LAST_FAULTY_HIP = 600
};

/* Whether a function definition starts at TOKEN, and says neither inline nor static. */
static bool starts_external_function(const char *text, struct token token)
{
    while (token_next(text, &token) && !strchr("({;=", *token.start))
        if (matches_any(token_text(&token), "*inline* static"))
            return false;
    return *token.start == '(';
}

/* A __device__ function gets an external symbol only in relocatable device code. */
static struct buffer with_inline_functions(const char *text, bool device_functions_too)
{
    struct buffer fixed = {0};
    const char *copied = text;
    for (struct token token = {0}; token_next(text, &token);) {
        bool has_symbol =
            token_is(&token, "__HOST_DEVICE__") || (device_functions_too && token_is(&token, "__device__"));
        if (has_symbol && token.starts_line && starts_external_function(text, token)) {
            buffer_printf(&fixed, "%.*s inline", (int)(token.end - copied), copied);
            copied = token.end;
        }
    }
    if (fixed.size)
        buffer_add_text(&fixed, copied);
    return fixed;
}

/* It cannot wait for the error, which comes from a later link. */
static void make_functions_inline(struct command *cmd)
{
    if (!command_compiles_hip(cmd) || hip_release(cmd) < FIRST_FAULTY_HIP ||
        hip_release(cmd) > LAST_FAULTY_HIP)
        return;
    struct source_search users = {.headers = "hip/*hip_bf16.h", .reads_hip = true};
    const char *path = command_find_header(cmd, HEADER), *text = header_text(path);
    if (!text || command_remaps_header(cmd, path) || command_search_sources(cmd, &users) == REACH_NO)
        return;
    struct buffer fixed = with_inline_functions(text, command_has_flag(cmd, OPT_RDC, OPT_NO_RDC));
    if (fixed.size)
        command_remap_header(cmd, path, &fixed);
}

RULE(bf16_not_inline) = {
    .id = "bf16-not-inline",
    .tools = TOOL_HIP_COMPILERS,
    .apply = make_functions_inline,
    .symptoms = SYMPTOMS("multiple definition of `__*bfloat16*", "duplicate symbol: __*bfloat16"),
    .reason =
        "hip_bf16.h of HIP 5.7 and 6.0 defines functions without inline, so two objects that include it "
        "cannot be linked.",
    .cure = "Makes clang read a copy of the header in which they are inline.",
    .risk = "A program with only one such object links without it too, and then no longer exports those "
            "functions.",
    .diagnosis.only_if = "HIP is 5.7 or 6.0.",
    .diagnosis.otherwise = "The distribution's old headers in /usr/include/hip hide your ROCm's. Remove that "
                           "package.",
};
