#include "base/environment.h"
#include "base/files.h"
#include "rules/setup/setup.h"
#include "toolchain/rocm.h"

static void add_linker_folder(struct command *cmd)
{
    if (!equal(cmd->name, ACTIVATION) || env_which(&cmd->env, "ld.lld"))
        return;
    const char *dir = rocm_find(&cmd->env).llvm_bin;
    if (dir && is_program(path_join(dir, "ld.lld")))
        append_to_path(cmd, dir);
}

RULE(lld_on_path) = {
    .id = "lld-on-path",
    .tools = TOOL_BUILD,
    .apply = add_linker_folder,
    .symptoms = SYMPTOMS("cannot find ld.lld, candidates are"),
    .reason = "No ld.lld is on PATH, where TVM and others look for the linker of device code.",
    .cure = "Under `hipshim run` and `env`, adds the folder of ROCm's LLVM programs at the end of PATH.",
    .risk = "A build also finds the other LLVM programs there, if PATH had none of the same name.",
};
