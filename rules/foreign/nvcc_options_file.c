#include "base/files.h"
#include "command/response_file.h"
#include "command/splice.h"
#include "config/rule.h"

static const char *files_at(const struct command *cmd, size_t index, size_t *count)
{
    const char *files = command_value_of(cmd, index, "--options-file", count);
    return files ? files : command_value_of(cmd, index, "-optf", count);
}

static bool read_files(const char *files, struct expansion *expansion)
{
    expansion->words = (struct strings){0};
    for_each_string (file, text_split(files, ","))
        if (!path_exists(file) || !response_file_expand(format("@%s", file), expansion))
            return false;
    return true;
}

/* A file may name another, so what came in is searched too. The limit ends a file that names itself. */
static void expand_files(struct command *cmd)
{
    struct expansion expansion = {0};
    size_t count, inner_end = 0, nested = 0;
    if (!command_concerns_hip(cmd))
        return;
    for (size_t i = 0; i < cmd->count;) {
        enum option option = cmd->args[i].option;
        const char *files = option == OPT_OTHER || option == OPT_OUTPUT ? files_at(cmd, i, &count) : NULL;
        if (!files || (i < inner_end && ++nested > RESPONSE_DEPTH_LIMIT) || !read_files(files, &expansion)) {
            i++;
            continue;
        }
        size_t after = i < inner_end ? inner_end - i - count : 0;
        inner_end = command_splice(cmd, i, count, &expansion.words) + after;
    }
}

RULE(nvcc_options_file) = {
    .id = "nvcc-options-file",
    .tools = TOOL_HIP_COMPILERS,
    .guard = {.translates_nvcc = true},
    .apply = expand_files,
    .symptoms = SYMPTOMS("unknown argument: '--options-file", "unsupported option '--options-file"),
    .reason = "nvcc reads flags from the file that --options-file names, and clang does not.",
    .cure = "Puts the flags of an --options-file or -optf on the command line.",
    .risk = "None known. A file that cannot be read is left for the compiler to reject.",
};
