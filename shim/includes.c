#include "includes.h"

#include "base/hashtable.h"
#include "cache.h"
#include "directives.h"
#include "toolchain.h"
#include "verbs.h"

struct scan {
    struct command *cmd;
    const char *patterns; /* NULL for the quick look */
    struct strings dirs;
    struct strings files;
    struct string_set *seen_files, *seen_names;
    enum reach reach;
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

static struct strings search_dirs(struct command *cmd)
{
    const struct toolchain *toolchain = toolchain_of(cmd);
    const char *sysroot = command_has(cmd, OPT_SYSROOT) ? command_last_value(cmd, OPT_SYSROOT) : "";
    struct strings dirs = {0};
    add_option_dirs(cmd, OPT_INCLUDE_DIR, &dirs);
    add_variable_dirs(cmd, "CPATH", &dirs);
    if (toolchain->is_perl_hipcc && toolchain->root && !equal(toolchain->root, "/usr"))
        strings_add(&dirs, path_join(toolchain->root, "include"));
    add_option_dirs(cmd, OPT_ISYSTEM, &dirs);
    add_variable_dirs(cmd, "CPLUS_INCLUDE_PATH", &dirs);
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

/* An -I that is a system folder too keeps the system folder's place. */
static bool is_demoted(const struct strings *dirs, size_t index, size_t user_dirs)
{
    for (size_t i = user_dirs; index < user_dirs && i < dirs->count; i++)
        if (same_file(dirs->items[index], dirs->items[i]))
            return true;
    return false;
}

const char *command_find_header(struct command *cmd, const char *name)
{
    struct strings dirs = search_dirs(cmd), user_dirs = {0};
    add_option_dirs(cmd, OPT_INCLUDE_DIR, &user_dirs);
    add_variable_dirs(cmd, "CPATH", &user_dirs);
    for (size_t i = 0; i < dirs.count; i++) {
        const char *path = path_join(dirs.items[i], name);
        if (is_regular_file(path) && !is_demoted(&dirs, i, user_dirs.count))
            return path;
    }
    return NULL;
}

static bool queue_file(struct scan *scan, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (string_set_add(&scan->seen_files,
                       format("%lx:%lx", (unsigned long)status.st_dev, (unsigned long)status.st_ino)))
        strings_add(&scan->files, path);
    return true;
}

/* A name is followed into every folder that has it, which covers #include_next. */
static void follow(struct scan *scan, const char *name, const char *beside)
{
    if (scan->patterns && matches_any(name, scan->patterns)) {
        scan->reach = REACH_YES;
        return;
    }
    if (after_prefix(name, "hip/") || (!beside && !strpbrk(name, "./")))
        return;
    if (!scan->patterns) {
        scan->reach = REACH_YES;
        return;
    }
    if (*name == '/' ? queue_file(scan, name) : beside && queue_file(scan, path_join(beside, name)))
        return;
    if (string_set_add(&scan->seen_names, name))
        for_each_string (dir, scan->dirs)
            queue_file(scan, path_join(dir, name));
}

static void scan_file(struct scan *scan, const char *path)
{
    struct buffer text = {0};
    if (!read_file(path, HEADER_SIZE_LIMIT, &text)) {
        scan->reach = REACH_UNKNOWN;
        return;
    }
    for (struct directive directive = {0};
         scan->reach != REACH_YES && directive_next(text.data, &directive);) {
        const char *operand = directive_operand(&directive, "include");
        if (!operand)
            operand = directive_operand(&directive, "include_next");
        if (operand && (*operand == '<' || *operand == '"'))
            follow(scan, text_copy(operand + 1, strcspn(operand + 1, ">\"\n")),
                   *operand == '"' ? dir_name(path) : NULL);
        else if (operand)
            scan->reach = REACH_UNKNOWN;
    }
}

static enum reach scan_sources(struct scan *scan)
{
    const struct command *cmd = scan->cmd;
    if (command_has(cmd, OPT_INCLUDE_PCH))
        scan->reach = REACH_UNKNOWN;
    for (size_t i = 0; i < cmd->count; i++) {
        const char *source = cmd->args[i].text;
        if (cmd->args[i].language && !queue_file(scan, source) && (equal(source, "-") || path_exists(source)))
            scan->reach = REACH_UNKNOWN;
    }
    for_each_option (i, cmd, OPT_FORCED_INCLUDE)
        follow(scan, command_value(cmd, i), ".");
    for (size_t i = 0; i < scan->files.count && scan->reach != REACH_YES; i++)
        scan_file(scan, scan->files.items[i]);
    return scan->reach;
}

enum reach command_includes(struct command *cmd, const char *patterns)
{
    struct scan scan = {.cmd = cmd, .patterns = patterns, .dirs = search_dirs(cmd)};
    add_option_dirs(cmd, OPT_IQUOTE, &scan.dirs);
    return scan_sources(&scan);
}

bool command_may_include_libraries(struct command *cmd)
{
    return scan_sources(&(struct scan){.cmd = cmd}) != REACH_NO;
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
