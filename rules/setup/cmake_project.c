#include "rules/setup/cmake_project.h"

#include "base/files.h"

enum {
    LARGEST_FILE = 1 << 20,
    MOST_FOLDERS = 1000,
};

size_t cmake_definition(const struct command *cmd, const char *name)
{
    for (size_t i = cmd->argc; i-- > 0;) {
        const char *text = cmd->args[i].text;
        const char *definition = i && equal(cmd->args[i - 1].text, "-D") ? text : after_prefix(text, "-D");
        const char *rest = definition ? after_prefix(definition, name) : NULL;
        if (rest && (*rest == '=' || (*rest == ':' && strchr(rest, '='))))
            return i;
    }
    return cmd->argc;
}

const char *cmake_value(const struct command *cmd, const char *name, const char *variable)
{
    size_t index = cmake_definition(cmd, name);
    return index < cmd->argc ? strchr(cmd->args[index].text, '=') + 1 : command_getenv(cmd, variable);
}

/* Any argument could name the source folder, the build folder or a script. */
static struct strings named_paths(const struct command *cmd)
{
    struct strings paths = text_split(".", " ");
    const char *toolchain = cmake_value(cmd, "CMAKE_TOOLCHAIN_FILE", "CMAKE_TOOLCHAIN_FILE");
    if (toolchain)
        strings_add(&paths, toolchain);
    for_each_string (word, command_argv(cmd)) {
        if (matches_any(word, "--toolchain=* -[SBC]=*"))
            word = strchr(word, '=') + 1;
        else if (matches_any(word, "-[SBC]?*"))
            word += 2;
        if (*word && !strings_has(&paths, word))
            strings_add(&paths, word);
    }
    return paths;
}

static struct strings lines_of(const char *file)
{
    struct buffer text = {0};
    struct stat status;
    bool is_read =
        stat(file, &status) == 0 && S_ISREG(status.st_mode) && read_file(file, LARGEST_FILE, &text);
    return text_split(is_read ? text.data : NULL, "\n");
}

struct strings cmake_lines_with(const struct command *cmd, const char *text)
{
    struct strings files = {0}, found = {0};
    for_each_string (path, named_paths(cmd)) {
        strings_add(&files, path);
        for_each_string (
            name, text_split("CMakeLists.txt CMakePresets.json CMakeUserPresets.json CMakeCache.txt", " "))
            strings_add(&files, path_join(path, name));
    }
    for_each_string (file, files)
        for_each_string (line, lines_of(file))
            if (strstr(line, text))
                strings_add(&found, line);
    return found;
}

static bool enables_hip(const char *file)
{
    for_each_string (line, lines_of(file)) {
        if (!strstr(line, "HIP"))
            continue;
        struct strings words = text_split(line, " \t\r()\";");
        if (strings_has(&words, "HIP") && *words.items[0] != '#' &&
            (words.count <= 3 || strcasestr(line, "language") || strcasestr(line, "project")))
            return true;
    }
    return false;
}

bool cmake_mentions_hip_language(const struct command *cmd)
{
    for_each_string (word, command_argv(cmd))
        if (strstr(word, "CMAKE_HIP_"))
            return true;
    struct strings folders = {0};
    for_each_string (path, named_paths(cmd))
        if (path_exists(path_join(path, "CMakeLists.txt")))
            strings_add(&folders, path);
    /* Breadth first, and never into a build folder, where CMake's own files mention every language. */
    for (size_t i = 0; i < folders.count && i < MOST_FOLDERS; i++)
        for_each_string (name, dir_list(folders.items[i])) {
            const char *path = path_join(folders.items[i], name);
            if (matches_any(name, "CMakeLists.txt *.cmake") && enables_hip(path))
                return true;
            if (!strchr(name, '.') && is_dir(path) && !equal(name, "CMakeFiles"))
                strings_add(&folders, path);
        }
    return false;
}
