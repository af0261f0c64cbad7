#include "base/files.h"
#include "config/rule.h"
#include "toolchain/toolchain.h"

#define BUNDLER "clang-offload-bundler"
#define FLAG "-no-canonical-prefixes"

/* With the flag, clang looks for its programs beside the link that it was called by. */
static bool loses_bundler(struct command *cmd)
{
    if (!command_emits_device_code(cmd) || !command_has_matching(cmd, OPT_OTHER, FLAG))
        return false;
    const struct toolchain *toolchain = toolchain_of(cmd);
    const char *binary = real_path(toolchain->cc1);
    if (!binary || !is_program(path_join(dir_name(binary), BUNDLER)))
        return false;
    struct answer found = toolchain_ask(cmd, toolchain->clang, ARGS(FLAG, "-print-prog-name=" BUNDLER));
    return found.succeeded && !strchr(found.out, '/');
}

static bool makes_bundle(struct command *cmd)
{
    return !command_takes_one_arch(cmd);
}

static void name_own_folder(struct command *cmd)
{
    command_add(cmd, "-B%s", dir_name(real_path(toolchain_of(cmd)->cc1)));
}

RULE(missing_bundler) = {
    .id = "missing-bundler",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = loses_bundler,
    .is_certain = makes_bundle,
    .apply = name_own_folder,
    .symptoms = SYMPTOMS("Executable \"" BUNDLER "\" doesn't exist"),
    .triggers = SYMPTOMS("Executable \"*\" doesn't exist"),
    .reason = "With Bazel's " FLAG ", a clang that is called by a link does not find its bundler.",
    .cure = "Names the folder of clang's own programs with -B.",
    .risk = "None known.",
    .diagnosis.only_if = "The bundler is installed, and the command has -no-canonical-prefixes.",
};
