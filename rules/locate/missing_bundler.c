#include "base/files.h"
#include "config/rule.h"
#include "toolchain/toolchain.h"

#define BUNDLER "clang-offload-bundler"
#define FLAG "-no-canonical-prefixes"

/* With the flag, clang looks for its programs beside the link that it was called by. */
static void name_own_folder(struct command *cmd)
{
    if (!command_emits_device_code(cmd) || !command_has_matching(cmd, OPT_OTHER, FLAG))
        return;
    const struct toolchain *toolchain = toolchain_of(cmd);
    const char *binary = real_path(toolchain->cc1);
    if (!binary || !is_program(path_join(dir_name(binary), BUNDLER)))
        return;
    struct answer found = toolchain_ask(cmd, toolchain->clang, ARGS(FLAG, "-print-prog-name=" BUNDLER));
    if (found.succeeded && !strchr(found.out, '/'))
        command_add(cmd, "-B%s", dir_name(binary));
}

RULE(missing_bundler) = {
    .id = "missing-bundler",
    .tools = TOOL_HIP_COMPILERS,
    .apply = name_own_folder,
    .symptoms = SYMPTOMS("Executable \"" BUNDLER "\" doesn't exist"),
    .reason = "With Bazel's " FLAG ", a clang that is called by a link does not find its bundler.",
    .cure = "Names the folder of clang's own programs with -B.",
    .risk = "None known.",
};
