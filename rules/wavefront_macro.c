#include "includes.h"
#include "macros.h"
#include "rule.h"
#include "source_scan.h"
#include "toolchain.h"

#define MACRO "__AMDGCN_WAVEFRONT_SIZE"
#define HEADER "wavefront_size.h"

enum {
    FIRST_CLANG_WITHOUT_IT = 22
};

static bool is_used(struct command *cmd, const char *name)
{
    return command_macros_mention(cmd, name) ||
           command_search_sources(cmd, &(struct source_search){.text = name, .reads_hip = true}) != REACH_NO;
}

static void define_wavefront_size(struct command *cmd)
{
    if (!command_compiles_hip(cmd) || toolchain_of(cmd)->clang_major < FIRST_CLANG_WITHOUT_IT ||
        command_forces_header(cmd, HEADER))
        return;
    struct macro plain = command_macro(cmd, MACRO, PASS_ALL), twin = command_macro(cmd, MACRO "__", PASS_ALL);
    /* The header keeps the user's definitions, but it would undo a -U. */
    if ((plain.named && !plain.value) || (twin.named && !twin.value) || (plain.named && twin.named))
        return;
    if (is_used(cmd, plain.named ? MACRO "__" : MACRO))
        command_force_header(cmd, "-imacros", HEADER);
}

RULE(wavefront_macro) = {
    .id = "wavefront-macro",
    .phase = PHASE_HEADERS,
    .tools = TOOL_HIP_COMPILERS,
    .apply = define_wavefront_size,
    .symptoms = SYMPTOMS("use of undeclared identifier '" MACRO "'",
                         "use of undeclared identifier '" MACRO "__'"),
    .reason = "The source or its headers use " MACRO ", which this clang no longer defines.",
    .cure = "Defines it and " MACRO "__ as clang 21 did: each device pass's own size, and 64 for the host.",
    .risk = "As before clang 22, host code sees 64 whatever the GPU.",
    .link = "https://github.com/facebookresearch/faiss/pull/4619",
};
