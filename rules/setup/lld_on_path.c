#include "base/environment.h"
#include "base/files.h"
#include "rules/setup/setup.h"
#include "store/install.h"
#include "store/overlay_layout.h"

static void add_linker_names(struct command *cmd)
{
    if (!equal(cmd->name, ACTIVATION) || env_which(&cmd->env, "ld.lld"))
        return;
    struct rocm rocm = rocm_find(&cmd->env);
    if (!rocm.llvm_bin || !is_program(path_join(rocm.llvm_bin, "ld.lld")))
        return;
    /* This folder is the same in every overlay. */
    const char *fixed = installed_path(FIXED_OVERLAY "/" OVERLAY_TVM_BIN);
    append_to_path(cmd, is_dir(fixed) ? fixed : overlay_folder(cmd, &rocm, OVERLAY_TVM_BIN));
}

RULE(lld_on_path) = {
    .id = "lld-on-path",
    .tools = TOOL_BUILD,
    .apply = add_linker_names,
    .symptoms = SYMPTOMS("cannot find ld.lld"),
    .reason = "No ld.lld is on PATH, where TVM looks for the linker of device code.",
    .cure = "Under `hipshim run` and `env`, adds a folder at the end of PATH that has ROCm's lld only as "
            "ld.lld-N.0, the name that TVM tries first. An ld.lld-N on PATH still wins.",
    .risk =
        "PATH names an overlay. A build that looks for clang or a plain ld.lld finds no more than before.",
    .diagnosis.only_if = "ROCm's lld is installed.",
};
