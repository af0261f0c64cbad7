#include "base/files.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/launch_brackets.h"
#include "inspect/sources/mentions.h"
#include "rules/port/port.h"

static bool could_have_spaced_brackets(struct command *cmd)
{
    if (!command_compiles_hip(cmd))
        return false;
    const struct source_files *sources = command_first_sources(cmd);
    if (!sources->is_complete)
        return true;
    for_each_string (text, sources->texts)
        if (join_launch_brackets(text))
            return true;
    return false;
}

static void remap_if_spaced(struct command *cmd, const char *path, const char *text, struct strings *done)
{
    char *joined = text ? join_launch_brackets(text) : NULL;
    const char *file = joined ? real_path(path) : NULL;
    struct stat status;
    /* The copy of a file with a NUL byte would end there. */
    if (!file || strings_has(done, file) || stat(file, &status) != 0 ||
        (size_t)status.st_size != strlen(text))
        return;
    strings_add(done, file);
    command_because(cmd, "%s has blanks inside launch brackets, which only nvcc accepts.", path);
    command_remap_header(cmd, path, &(struct buffer){.data = joined, .size = strlen(joined)});
}

/* The errors also name the files that the scan cannot find, such as a header whose name is computed. */
static struct strings files_in_errors(const struct command *cmd)
{
    struct strings paths = {0};
    for_each_string (line, text_split(cmd->failure, "\n")) {
        const char *path = text_copy(line, strcspn(line, ":"));
        if (matches_any(line, "*:*:?error:?expected* *:*:?note:?expanded?from*") &&
            !strings_has(&paths, path))
            strings_add(&paths, path);
    }
    return paths;
}

static void join_brackets(struct command *cmd)
{
    struct source_files sources = command_all_sources(cmd, NULL);
    struct strings done = {0};
    for (size_t i = 0; i < sources.paths.count; i++)
        remap_if_spaced(cmd, sources.paths.items[i], sources.texts.items[i], &done);
    for_each_string (path, files_in_errors(cmd))
        remap_if_spaced(cmd, path, header_text(path), &done);
}

RULE(spaced_launch) = {
    .id = "spaced-launch",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .could_need = could_have_spaced_brackets,
    .apply = join_brackets,
    .symptoms = SYMPTOMS("error: expected expression", "error: expected '>>>'"),
    .reason = "A kernel launch has blanks inside its brackets, as in << <, which only nvcc accepts.",
    .cure =
        "Makes clang read a copy of each such source or header with the brackets joined. File names, line "
        "numbers and dependency files stay the same.",
    .risk = "A macro that turns a launch into a string gets the joined brackets.",
    .diagnosis.near = SYMPTOMS("{<< <,>> >,< <<,> >>,< < <}"),
};
