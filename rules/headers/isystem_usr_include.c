#include "base/files.h"
#include "config/rule.h"
#include "inspect/sources/macros.h"
#include "inspect/sources/source_scan.h"
#include "store/overlay_layout.h"
#include "toolchain/dry_run.h"
#include "toolchain/toolchain.h"

#define PATH_VARIABLE "CPLUS_INCLUDE_PATH"

/* A compiler can bring a sysroot of its own, as conda's do. */
static const char *sysroot_of(struct command *cmd)
{
    const char *compiler = cmd->tool == TOOL_HIPCC ? toolchain_of(cmd)->clang : cmd->real;
    const char *jobs = toolchain_ask(cmd, compiler, ARGS("-###", "-E", "-x", "c++", "/dev/null")).err;
    for_each_string (line, text_split(jobs, "\n")) {
        struct strings words = dry_run_words(line);
        for (size_t i = 1; i < words.count; i++)
            if (equal(words.items[i - 1], "-isysroot"))
                return words.items[i];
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

struct hidden_dirs {
    const char *system_dir;
    struct strings dirs;
};

__attribute__((nonnull)) static bool is_hidden(const char *path, const char *text, void *context)
{
    (void)text;
    const struct hidden_dirs *hidden = context;
    for_each_string (dir, hidden->dirs) {
        const char *name = after_prefix(path, path_join(dir, ""));
        const char *twin = name ? path_join(hidden->system_dir, name) : NULL;
        if (path_exists(twin) && !same_file(twin, path))
            return true;
    }
    return false;
}

/* The option at INDEX also puts the system's headers before those of later -isystem options. Where that
 * matters, the order is kept, or else this file would read other headers than the build's C files. */
static void keep_later_dirs_behind(struct command *cmd, size_t index)
{
    struct hidden_dirs hidden = {.system_dir = command_value(cmd, index)};
    for (size_t i = index; (i = command_find(cmd, OPT_ISYSTEM, i + 1)) < cmd->count;)
        if (!same_file(command_value(cmd, i), hidden.system_dir))
            strings_add(&hidden.dirs, command_value(cmd, i));
    struct source_search search = {.test = is_hidden, .context = &hidden, .reads_hip = true};
    if (!hidden.dirs.count || command_search_sources(cmd, &search) != REACH_YES)
        return;
    for (size_t i = index; (i = command_find(cmd, OPT_ISYSTEM, i + 1)) < cmd->count;)
        if (strings_has(&hidden.dirs, command_value(cmd, i)))
            command_replace(cmd, i, format("-idirafter%s", cmd->args[i].values ? "" : command_value(cmd, i)));
}

static void drop_usr_include(struct command *cmd)
{
    for (size_t i = 0; (i = command_find(cmd, OPT_ISYSTEM, i)) < cmd->count;) {
        if (!harms(cmd, command_value(cmd, i))) {
            i++;
            continue;
        }
        keep_later_dirs_behind(cmd, i);
        i = command_drop_option(cmd, i);
    }
    if (command_getenv(cmd, PATH_VARIABLE))
        clean_variable(cmd, command_getenv(cmd, PATH_VARIABLE));
}

static struct strings named_dirs(const struct command *cmd)
{
    struct strings dirs = text_split(command_getenv(cmd, PATH_VARIABLE), ":");
    for_each_option (i, cmd, OPT_ISYSTEM)
        strings_add(&dirs, command_value(cmd, i));
    return dirs;
}

static bool names_usr_include(struct command *cmd)
{
    for_each_string (dir, named_dirs(cmd))
        if (harms(cmd, dir))
            return true;
    return false;
}

/* clang reads <cmath> before any HIP source. */
static bool surely_fails(struct command *cmd)
{
    return command_compiles_hip(cmd) && !command_has(cmd, OPT_NO_GPU_INC);
}

RULE(isystem_usr_include) = {
    .id = "isystem-usr-include",
    .tools = TOOL_COMPILERS,
    .could_need = names_usr_include,
    .is_certain = surely_fails,
    .apply = drop_usr_include,
    .symptoms = SYMPTOMS(HEADER_NOT_FOUND("{math,stdlib}.h")),
    .triggers = SYMPTOMS(".h' file not found", ".h: No such file or directory", "tried including <"),
    .reason = "-isystem moves /usr/include before the C++ library's headers, whose #include_next then finds "
              "nothing.",
    .cure = "Drops an -isystem, or an entry of " PATH_VARIABLE ", that is /usr/include by any path.",
    .risk = "The folder is searched anyway, but after /usr/local/include. A later -isystem folder that has a "
            "header "
            "of the same name stays behind it, as -idirafter.",
    .link = "https://github.com/docling-project/docling/issues/1594",
    .diagnosis.only_if = "The command has -isystem /usr/include, or CPLUS_INCLUDE_PATH has that folder.",
    .diagnosis.otherwise = "Install the C library's development package, libc6-dev or glibc-devel.",
};
