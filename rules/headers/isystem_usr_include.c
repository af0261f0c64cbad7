#include "base/files.h"
#include "config/rule.h"
#include "inspect/sources/macros.h"
#include "inspect/sources/source_scan.h"
#include "store/overlay_layout.h"
#include "toolchain/toolchain.h"

#define PATH_VARIABLE "CPLUS_INCLUDE_PATH"

/* A compiler can bring a sysroot of its own, as conda's do. */
static const char *sysroot_of(struct command *cmd)
{
    const char *compiler = cmd->tool == TOOL_HIPCC ? toolchain_of(cmd)->clang : cmd->real;
    const char *jobs = toolchain_ask(cmd, compiler, ARGS("-###", "-E", "-x", "c++", "/dev/null")).err;
    const char *before = NULL;
    for_each_string (word, text_split(jobs, " \"\n")) {
        if (equal(before, "-isysroot"))
            return word;
        before = word;
    }
    return "";
}

static bool is_searched_anyway(struct command *cmd, const char *dir)
{
    if (command_has_matching(cmd, OPT_OTHER, "-nostdinc* --no-standard-includes -nostdlibinc -isysroot*"))
        return false;
    return same_file(dir, format("%s/usr/include", sysroot_of(cmd)));
}

static bool concerns_hip(struct command *cmd)
{
    if (command_compiles_hip(cmd))
        return true;
    return command_has_input(cmd, LANGUAGE_CXX) &&
           (cmd->tool == TOOL_HIPCC || command_macros_mention(cmd, "__HIP_PLATFORM_") ||
            command_defines(cmd, "USE_ROCM") || command_includes(cmd, "hip/*") == REACH_YES);
}

static bool harms(struct command *cmd, const char *dir)
{
    const char *sysroot = command_has(cmd, OPT_SYSROOT) ? command_last_value(cmd, OPT_SYSROOT) : "";
    if (!command_compiles_source(cmd) || !same_file(dir, format("%s/usr/include", sysroot)))
        return false;
    /* In an overlay it is our doing that the folder is named at all. */
    return (overlay_counterpart(dir_name(dir)) || concerns_hip(cmd)) && is_searched_anyway(cmd, dir);
}

/* An empty entry stands for the working directory, so it is kept. */
static void clean_variable(struct command *cmd, const char *value)
{
    struct strings kept = {0};
    bool dropped = false;
    for (char *rest = text_copy(value, strlen(value)), *dir; (dir = strsep(&rest, ":"));)
        if (harms(cmd, dir))
            dropped = true;
        else
            strings_add(&kept, *dir ? dir : ".");
    if (dropped)
        command_setenv(cmd, PATH_VARIABLE, kept.count ? strings_join(&kept, ":") : NULL);
}

static void drop_usr_include(struct command *cmd)
{
    for (size_t i = 0; (i = command_find(cmd, OPT_ISYSTEM, i)) < cmd->count;)
        i = harms(cmd, command_value(cmd, i)) ? command_drop_option(cmd, i) : i + 1;
    if (command_getenv(cmd, PATH_VARIABLE))
        clean_variable(cmd, command_getenv(cmd, PATH_VARIABLE));
}

RULE(isystem_usr_include) = {
    .id = "isystem-usr-include",
    .tools = TOOL_COMPILERS,
    .apply = drop_usr_include,
    .symptoms = SYMPTOMS("'math.h' file not found", "'stdlib.h' file not found",
                         "stdlib.h: No such file or directory", "math.h: No such file or directory"),
    .reason = "-isystem moves /usr/include before the C++ library's headers, whose #include_next then finds "
              "nothing.",
    .cure = "Drops an -isystem, or an entry of " PATH_VARIABLE ", that is /usr/include by any path.",
    .risk = "None known: the folder is searched anyway.",
    .link = "https://github.com/docling-project/docling/issues/1594",
};
