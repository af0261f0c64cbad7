#include "inspect/probes.h"

#include "base/files.h"

/* Autoconf, SCons, PETSc and mkmf; CMake; Meson; distutils and NumPy; pybind11; FFmpeg. */
#define PROBE_FILES                                                                                          \
    "conftest conftest.* conftest_* cmTC_* CMake*CompilerId.* CMake*CompilerABI.* sanitycheck* "             \
    "_configtest _configtest.* flagcheck.* ffconf.*"

/* CMake; Meson; waf; SCons; FFmpeg; QEMU and other hand-written configure scripts. */
#define PROBE_FOLDERS                                                                                        \
    "*/CMakeFiles/CMakeTmp/* */CMakeFiles/CMakeScratch/* */meson-private/* */.conf_check_* */.sconf_temp/* " \
    "*/ffconf.*/* */config-temp/*"

static bool is_probe_file(const char *path)
{
    return matches_any(base_name(path), PROBE_FILES) || matches_any(absolute_path(path), PROBE_FOLDERS);
}

bool command_is_configure_probe(const struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].language &&
            (equal(cmd->args[i].text, "/dev/null") || is_probe_file(cmd->args[i].text)))
            return true;
    return is_probe_file(command_has(cmd, OPT_OUTPUT) ? command_last_value(cmd, OPT_OUTPUT) : "a.out");
}
