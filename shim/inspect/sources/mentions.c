#include "inspect/sources/mentions.h"

#include "inspect/sources/source_scan.h"

/* Beyond this, waiting for the compiler costs less than finding out whether that is needed. */
enum {
    SHORT_SCAN_FILES = 64
};

struct reading {
    struct source_files files;
    size_t file_limit;
};

/* Ends the search once there are too many files. */
static bool keep_file(const char *path, const char *text, void *context)
{
    struct reading *reading = context;
    strings_add(&reading->files.paths, path);
    strings_add(&reading->files.texts, text);
    return reading->files.paths.count > reading->file_limit;
}

static struct source_files read_sources(struct command *cmd, const char *unread, size_t file_limit)
{
    struct reading reading = {.file_limit = file_limit};
    struct source_search search = {
        .test = keep_file, .context = &reading, .unread = unread, .missing = &reading.files.missing};
    reading.files.is_complete = command_search_sources(cmd, &search) == REACH_NO;
    return reading.files;
}

const struct source_files *command_first_sources(struct command *cmd)
{
    if (!cmd->sources) {
        cmd->sources = alloc(sizeof *cmd->sources);
        *cmd->sources = read_sources(cmd, NULL, SHORT_SCAN_FILES);
    }
    return cmd->sources;
}

struct source_files command_all_sources(struct command *cmd, const char *unread)
{
    return read_sources(cmd, unread, SIZE_MAX);
}

bool command_sources_mention(struct command *cmd, const char *words)
{
    const struct source_files *files = command_first_sources(cmd);
    if (!files->is_complete)
        return true;
    for_each_string (word, text_split(words, " "))
        for_each_string (text, files->texts)
            if (strstr(text, word))
                return true;
    return false;
}
