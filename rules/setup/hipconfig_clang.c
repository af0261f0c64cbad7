#include "base/environment.h"
#include "base/files.h"
#include "base/process.h"
#include "rules/setup/setup.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/query.h"
#include "toolchain/rocm.h"
#include "toolchain/toolchain.h"

/* A build may work with any clang in hipconfig's folder, even if hipcc runs another. The exception is the
 * query of a CMake that would fail without hipshim. */
static bool names_useless_folder(const struct command *cmd, const struct rocm *rocm, struct strings env)
{
    struct strings query = strings_of(ARGS(cmd->real, "--hipclangpath"));
    struct process_result answer = process_run(&query, &env, PROBE_SECONDS);
    struct strings lines = text_split(answer.out.data, "\n");
    const char *folder = answer.status == 0 && lines.count ? lines.items[lines.count - 1] : NULL;
    if (!folder || same_file(path_join(folder, "clang++"), path_join(rocm->llvm_bin, "clang++")))
        return false;
    return !(is_program(path_join(folder, "clang++")) || is_program(path_join(folder, "clang"))) ||
           (equal(cmd->argv_in[0], "--hipclangpath") && calling_cmake_misses_hip(rocm->root));
}

static void name_rocms_clang(struct command *cmd)
{
    if (!equal(cmd->name, "hipconfig") || !asks_for_clang(cmd->argv_in))
        return;
    struct strings env = probe_environment(cmd);
    env_use_real_rocm(&env);
    struct rocm rocm = rocm_find(&env);
    if (!rocm.llvm_bin || !is_program(path_join(rocm.llvm_bin, "clang++")) ||
        !same_file(path_join(rocm.root ? rocm.root : "", "bin/hipconfig"), cmd->real) ||
        !names_useless_folder(cmd, &rocm, env))
        return;
    /* Debian's hipconfig would complain that this folder has no clang++-N, so echo gives the plain answer. */
    if (cmd->argc == 1 && matches_any(cmd->args[0].text, "-l --hipclangpath")) {
        command_use_tool(cmd, "/bin/echo");
        command_replace(cmd, 0, "-n");
        command_add(cmd, "%s", rocm.llvm_bin);
        return;
    }
    command_setenv(cmd, "HIP_CLANG_PATH", rocm.llvm_bin);
    /* Perl's hipconfig prefers a bin/clang below this one. */
    command_setenv(cmd, "HIP_ROCCLR_HOME", dir_name(rocm.llvm_bin));
}

RULE(hipconfig_clang) = {
    .id = "hipconfig-clang",
    .tools = TOOL_BUILD,
    .apply = name_rocms_clang,
    .reason = "hipconfig would name a folder with no clang that this build can use, and CMake and llama.cpp "
              "take their compiler from there.",
    .cure =
        "Under `hipshim run` and `env`, makes `hipconfig -l` name the folder of hipcc's clang, if its own "
        "has no clang at all, or if it is asked by a CMake that needs cmake-hip-root.",
    .risk = "A build that would have gone on to look for a clang on PATH now uses ROCm's.",
};
