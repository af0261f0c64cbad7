#include "base/files.h"
#include "rules/setup/cmake_project.h"
#include "rules/setup/setup.h"
#include "store/install.h"
#include "toolchain/compiler_cache.h"
#include "toolchain/rocm.h"

static bool mentions_hip_compiler(const char *text)
{
    return strstr(text, "hipcc") || strstr(text, "amdclang") || strstr(text, "llvm/bin/clang");
}

static bool uses_hip_compiler(const struct command *cmd, const char *language, const char *variable)
{
    const char *name = format("CMAKE_%s_COMPILER", language), *given = cmake_value(cmd, name, variable);
    if (given)
        return mentions_hip_compiler(given) || same_file(dir_name(given), rocm_find(&cmd->env).llvm_bin);
    for_each_string (line, cmake_lines_with(cmd, name))
        if (!strstr(line, format("%s_", name)) && mentions_hip_compiler(line))
            return true;
    return false;
}

static void launch_hip_links(struct command *cmd)
{
    static const char hook[] = "CMAKE_PROJECT_INCLUDE";
    if (cmake_definition(cmd, hook) == cmd->argc && !cmake_lines_with(cmd, hook).count &&
        !command_has(cmd, OPT_END_OF_OPTIONS) && cmake_mentions_hip_language(cmd))
        command_insert(
            cmd, cmd->argc,
            format("-D%s=%s", hook, installed_path("share/hipshim/cmake/hip_linker_launcher.cmake")));
}

/* A compiler cache of the user's goes behind the shim. Any other launcher is left as it is. */
static void set_launcher(struct command *cmd, const char *name)
{
    const char *own = cmake_value(cmd, name, name), *shim = format("%s;exec", installed_path("bin/hipshim"));
    size_t index = cmake_definition(cmd, name);
    if ((own || index < cmd->argc) && !is_compiler_cache(own))
        return;
    const char *launcher = own ? format("%s;%s", shim, own) : shim;
    if (index == cmd->argc) {
        command_setenv(cmd, name, launcher);
        return;
    }
    const char *text = cmd->args[index].text;
    command_replace(cmd, index, format("%.*s%s", (int)(own - text), text, launcher));
}

static bool configures(const struct command *cmd)
{
    for_each_string (word, command_argv(cmd))
        if (matches_any(word,
                        "-E -P* -N -h -help --help* --build --install --open --find-package --workflow* "
                        "--version* --list-presets* --system-information"))
            return false;
    return cmd->argc;
}

static void keep_shim_in_build_folder(struct command *cmd)
{
    static const struct {
        const char *name, *variable;
    } languages[] = {{"HIP", NULL}, {"CXX", "CXX"}, {"C", "CC"}};
    if (!equal(cmd->name, "cmake") || !configures(cmd) || strchr(installed_path("bin"), ';') ||
        !rocm_find(&cmd->env).root)
        return;
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (languages[i].variable && !uses_hip_compiler(cmd, languages[i].name, languages[i].variable))
            continue;
        set_launcher(cmd, format("CMAKE_%s_COMPILER_LAUNCHER", languages[i].name));
        set_launcher(cmd, format("CMAKE_%s_LINKER_LAUNCHER", languages[i].name));
    }
    launch_hip_links(cmd);
}

RULE(cmake_launcher) = {
    .id = "cmake-launcher",
    .tools = TOOL_BUILD,
    .apply = keep_shim_in_build_folder,
    .reason = "A later `cmake --build` outside `hipshim run` would not reach the shim.",
    .cure = "When CMake configures under `hipshim run` or `env`, makes `hipshim exec` the launcher for HIP, "
            "and for C and C++ if their compiler is ROCm's.",
    .risk =
        "The build folder of such a project names hipshim, and needs it from then on. The products do not.",
};
