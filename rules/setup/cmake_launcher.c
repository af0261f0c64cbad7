#include "base/files.h"
#include "rules/setup/setup.h"
#include "store/install.h"
#include "toolchain/rocm.h"

/* A build runs CMake again with --check-* or --regenerate-*. Its folder then stays as it was configured. */
static bool configures(const struct command *cmd)
{
    for_each_string (word, command_argv(cmd))
        if (matches_any(word, "-- -E -P* -N -h -help --help* --build --install --open --find-package "
                              "--workflow* --version* --list-presets* --system-information --check-build-* "
                              "--check-stamp-* --regenerate-*"))
            return false;
    return cmd->argc;
}

/* Only CMake knows the project's compilers and launchers, so the scripts of shim/cmake/ decide. */
static void load_script(struct command *cmd)
{
    if (!equal(cmd->name, "cmake") || !configures(cmd))
        return;
    const char *script = installed_path("share/hipshim/cmake/initial_cache.cmake");
    const char *option = format("-C%s", script);
    struct strings words = command_argv(cmd);
    if (strings_has(&words, option) || strchr(script, ';') || !path_exists(script))
        return;
    struct rocm rocm = rocm_find(&cmd->env);
    if (!rocm.root)
        return;
    /* Last, so that it sees what the cache, a preset and the user's own -D and -C have set. */
    command_insert(cmd, cmd->argc, option);
    if (rocm.llvm_bin)
        command_setenv(cmd, "_HIPSHIM_LLVM_BIN", rocm.llvm_bin);
}

RULE(cmake_launcher) = {
    .id = "cmake-launcher",
    .tools = TOOL_BUILD,
    .apply = load_script,
    .reason = "A later `cmake --build` outside `hipshim run` would not reach the shim.",
    .cure = "When CMake configures under `hipshim run` or `env`, loads a script that puts hipshim before the "
            "project's own launchers: for HIP, and for C and C++ if their compiler is ROCm's.",
    .risk =
        "The build folder of such a project names hipshim, and needs it from then on. The products do not.",
};
