#include "inspect/sources/includes.h"

#include "command/classify.h"
#include "command/edit.h"
#include "store/cache.h"
#include "store/install.h"
#include "toolchain/toolchain.h"

enum {
    HEADER_SIZE_LIMIT = 64 << 20
};

static void add_option_dirs(const struct command *cmd, enum option option, struct strings *dirs)
{
    for_each_option (i, cmd, option)
        strings_add(dirs, command_value(cmd, i));
}

static void add_variable_dirs(const struct command *cmd, const char *variable, struct strings *dirs)
{
    for_each_string (dir, text_split(command_getenv(cmd, variable), ":"))
        strings_add(dirs, dir);
}

struct strings command_include_dirs(struct command *cmd)
{
    static const struct toolchain without_hip;
    bool adds_hip = cmd->tool == TOOL_HIPCC || command_compiles_hip(cmd);
    const struct toolchain *toolchain = adds_hip ? toolchain_of(cmd) : &without_hip;
    bool is_c = !command_has_input(cmd, LANGUAGE_CXX) && !command_has_input(cmd, LANGUAGE_HIP);
    const char *sysroot = command_has(cmd, OPT_SYSROOT) ? command_last_value(cmd, OPT_SYSROOT) : "";
    struct strings dirs = {0};
    add_option_dirs(cmd, OPT_INCLUDE_DIR, &dirs);
    add_variable_dirs(cmd, "CPATH", &dirs);
    if (toolchain->is_perl_hipcc && toolchain->root && !equal(toolchain->root, "/usr"))
        strings_add(&dirs, path_join(toolchain->root, "include"));
    add_option_dirs(cmd, OPT_ISYSTEM, &dirs);
    add_variable_dirs(cmd, is_c ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH", &dirs);
    strings_add(&dirs, format("%s/usr/local/include", sysroot));
    strings_add(&dirs, format("%s/usr/include", sysroot));
    if (toolchain->hip_include)
        strings_add(&dirs, toolchain->hip_include);
    add_option_dirs(cmd, OPT_IDIRAFTER, &dirs);
    return dirs;
}

static bool is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* If an -I folder is also a system folder, the compiler ignores the -I and searches it in the system
 * order. */
static bool is_also_system_dir(const struct strings *dirs, size_t index, size_t user_dirs)
{
    for (size_t i = user_dirs; index < user_dirs && i < dirs->count; i++)
        if (same_file(dirs->items[index], dirs->items[i]))
            return true;
    return false;
}

const char *command_find_header(struct command *cmd, const char *name)
{
    struct strings dirs = command_include_dirs(cmd), user_dirs = {0};
    add_option_dirs(cmd, OPT_INCLUDE_DIR, &user_dirs);
    add_variable_dirs(cmd, "CPATH", &user_dirs);
    for (size_t i = 0; i < dirs.count; i++) {
        const char *path = path_join(dirs.items[i], name);
        if (is_regular_file(path) && !is_also_system_dir(&dirs, i, user_dirs.count))
            return path;
    }
    return NULL;
}

bool command_names_libcxx(const struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (ends_with(cmd->args[i].text, "libc++") || strstr(cmd->args[i].text, "/c++/v1"))
            return true;
    return false;
}

const char *header_text(const char *path)
{
    struct buffer text = {0};
    return path && read_file(path, HEADER_SIZE_LIMIT, &text) ? buffer_text(&text) : NULL;
}

void command_remap_header(struct command *cmd, const char *path, const struct buffer *text)
{
    const char *copy = generated_file(&cmd->env, base_name(path), text->data, text->size);
    if (!copy || strchr(path, ';'))
        return;
    command_add(cmd, "-Xclang");
    command_add(cmd, "-remap-file");
    command_add(cmd, "-Xclang");
    command_add(cmd, "%s;%s", path, copy);
}

bool command_remaps_header(const struct command *cmd, const char *path)
{
    for_each_option (i, cmd, OPT_XCLANG)
        if (after_prefix(command_value(cmd, i), format("%s;", path)))
            return true;
    return false;
}

bool command_forces_header(const struct command *cmd, const char *name)
{
    for_each_option (i, cmd, OPT_FORCED_INCLUDE)
        if (ends_with(command_value(cmd, i), path_join("hipshim", name)))
            return true;
    return false;
}

void command_force_header(struct command *cmd, const char *option, const char *name)
{
    const char *path = installed_header(name);
    if (!path)
        return;
    /* clang reads every -imacros before the first -include, whatever their order on the command line. */
    size_t first = equal(option, "-imacros") ? cmd->count : command_find(cmd, OPT_FORCED_INCLUDE, 0);
    if (first < cmd->argc)
        command_insert(cmd, first - (cmd->args[first].pass != PASS_ALL), format("%s%s", option, path));
    else
        command_add(cmd, "%s%s", option, path);
}
