#include "base/files.h"
#include "config/rule.h"
#include "inspect/links/host_link.h"
#include "toolchain/rocm.h"
#include "toolchain/toolchain.h"

/* libgcc has those for half since GCC 12, and those for bfloat16 since GCC 13. */
static const char *const conversions[] = {
    "__truncsfhf2",   "__truncdfhf2",   "__truncxfhf2", "__extendhfsf2", "__extendhfdf2",
    "__gnu_f2h_ieee", "__gnu_h2f_ieee", "__truncsfbf2", "__truncdfbf2",  "__extendbfsf2",
};

static const char *missing_conversion(const struct command *cmd)
{
    struct string_set *undefined = NULL, *defined = NULL;
    for (const struct host_input *input = host_link_inputs(cmd); input; input = input->next)
        host_input_symbols(input, &undefined, &defined);
    for (size_t i = 0; i < COUNT_OF(conversions); i++)
        if (string_set_has(undefined, conversions[i]) && !string_set_has(defined, conversions[i]))
            return conversions[i];
    return NULL;
}

static const char *builtins_library(struct command *cmd)
{
    const char *clang = cmd->tool == TOOL_CLANG ? cmd->real : rocm_find(&cmd->env).clang;
    struct answer answer = toolchain_ask(cmd, clang, ARGS("--rtlib=compiler-rt", "-print-libgcc-file-name"));
    struct strings lines = text_split(answer.out, "\n");
    const char *path = answer.succeeded && lines.count ? lines.items[lines.count - 1] : NULL;
    return path_exists(path) ? path : NULL;
}

static void add_builtins(struct command *cmd)
{
    const char *symbol = command_links_partially(cmd) ? NULL : missing_conversion(cmd);
    const char *library = symbol ? builtins_library(cmd) : NULL;
    if (!library)
        return;
    command_because(cmd, "The objects call %s, which clang expects of compiler-rt.", symbol);
    /* As a plain input, an -x before it would make it a source. */
    command_add(cmd, "-Xlinker");
    command_add(cmd, "%s", library);
}

RULE(compiler_rt) = {
    .id = "compiler-rt",
    .tools = TOOL_HOST_CC | TOOL_CLANG,
    .opt_in = true,
    .apply = add_builtins,
    .symptoms = SYMPTOMS("undefined*__truncsfhf2", "undefined*__truncdfhf2", "undefined*__extendhfsf2",
                         "undefined*__gnu_f2h_ieee", "undefined*__gnu_h2f_ieee", "undefined*__truncsfbf2",
                         "undefined*__truncdfbf2"),
    .reason = "clang's host code calls conversions of 16-bit floats that an older libgcc lacks.",
    .cure = "Adds the compiler-rt builtins of ROCm's clang to a link whose objects call one.",
    .risk =
        "Other helpers that libgcc would have supplied, such as 128-bit division, come from compiler-rt too.",
};
