#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/macros.h"
#include "inspect/sources/source_scan.h"
#include "toolchain/toolchain.h"

#define MACRO "__AMDGCN_WAVEFRONT_SIZE"
#define TWIN MACRO "__"
#define HEADER "wavefront_size.h"

enum {
    FIRST_CLANG_WITH_TWIN = 17,
    FIRST_CLANG_WITH_NEITHER = 22,
};

static void define_both(struct command *cmd)
{
    struct macro plain = command_macro(cmd, MACRO, PASS_ALL), twin = command_macro(cmd, TWIN, PASS_ALL);
    /* The header keeps the user's definitions, but it would undo a -U. */
    if ((plain.named && !plain.value) || (twin.named && !twin.value) || (plain.named && twin.named) ||
        command_forces_header(cmd, HEADER))
        return;
    struct source_search use = {.text = plain.named ? TWIN : MACRO, .reads_hip = true};
    if (command_macros_mention(cmd, use.text) || command_search_sources(cmd, &use) != REACH_NO)
        command_force_header(cmd, "-imacros", HEADER);
}

/* The HIP headers of such a clang's time do not use it, so they need not be read. */
static void define_twin(struct command *cmd)
{
    if (!command_macro(cmd, TWIN, PASS_DEVICE).named &&
        (command_macros_mention(cmd, TWIN) ||
         command_search_sources(cmd, &(struct source_search){.text = TWIN}) == REACH_YES)) {
        command_because(cmd, "The source uses " TWIN ", which this clang knows only as " MACRO ".");
        command_add(cmd, "-D" TWIN "=" MACRO);
    }
}

static void define_wavefront_size(struct command *cmd)
{
    unsigned major = command_compiles_hip(cmd) ? toolchain_of(cmd)->clang_major : 0;
    if (major >= FIRST_CLANG_WITH_NEITHER)
        define_both(cmd);
    else if (major && major < FIRST_CLANG_WITH_TWIN)
        define_twin(cmd);
}

RULE(wavefront_macro) = {
    .id = "wavefront-macro",
    .tools = TOOL_HIP_COMPILERS,
    .apply = define_wavefront_size,
    .symptoms = SYMPTOMS("use of undeclared identifier '" MACRO "'",
                         "use of undeclared identifier '" TWIN "'"),
    .reason = "The source or its headers use " MACRO ", which this clang no longer defines.",
    .cure = "Defines it and " TWIN " as clang 21 did: each device pass's own size, and 64 for the host.",
    .risk = "As before clang 22, host code sees 64 whatever the GPU.",
    .link = "https://github.com/facebookresearch/faiss/pull/4619",
};
