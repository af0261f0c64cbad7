#include "base/files.h"
#include "includes.h"
#include "overlay/layout.h"
#include "rule.h"
#include "source_scan.h"

/* With these the folder is not searched by default, so it is needed. */
static bool replaces_system_headers(const struct command *cmd)
{
    for_each_option (i, cmd, OPT_OTHER)
        if (matches_any(cmd->args[i].text, "-nostdinc -nostdinc++ -nostdlibinc -isysroot*"))
            return true;
    return command_has(cmd, OPT_SYSROOT) && !same_file(command_last_value(cmd, OPT_SYSROOT), "/");
}

static bool concerns_hip(struct command *cmd)
{
    if (command_compiles_hip(cmd))
        return true;
    if (!command_has_input(cmd, LANGUAGE_CXX))
        return false;
    for_each_option (i, cmd, OPT_DEFINE)
        if (matches_any(command_value(cmd, i), "__HIP_PLATFORM_* USE_ROCM*"))
            return true;
    return cmd->tool == TOOL_HIPCC || command_includes(cmd, "hip/*") == REACH_YES;
}

static void drop_usr_include(struct command *cmd)
{
    for (size_t i = 0; (i = command_find(cmd, OPT_ISYSTEM, i)) < cmd->count;) {
        const char *dir = command_value(cmd, i);
        /* In an overlay it is our doing that the folder is named at all. */
        bool harms = same_file(dir, "/usr/include") && !replaces_system_headers(cmd) &&
                     (overlay_counterpart(dir_name(dir)) || concerns_hip(cmd));
        i = harms ? command_drop_option(cmd, i) : i + 1;
    }
}

RULE(isystem_usr_include) = {
    .id = "isystem-usr-include",
    .phase = PHASE_FLAGS,
    .tools = TOOL_COMPILERS,
    .apply = drop_usr_include,
    .symptoms = SYMPTOMS("'math.h' file not found", "'stdlib.h' file not found",
                         "stdlib.h: No such file or directory", "math.h: No such file or directory"),
    .reason = "-isystem moves /usr/include before the C++ library's headers, whose #include_next then finds "
              "nothing.",
    .cure = "Drops an -isystem that is /usr/include by any path.",
    .risk = "None known: the folder is searched anyway.",
    .link = "https://github.com/docling-project/docling/issues/1594",
};
