#include "wrapper/rerun.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/message.h"

#include <errno.h>
#include <stdint.h>
#include <unistd.h>

static bool is_pipe(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

static const char *with_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(base_name(path), '.');
    return format("%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, suffix);
}

/* The objects and dependency files that the command may write, by their given or their default names. */
static struct strings possible_outputs(const struct command *cmd)
{
    struct strings paths = {0};
    const char *output = command_last_value(cmd, OPT_OUTPUT);
    if (output)
        strings_append(&paths, (const char *[]){output, with_suffix(output, ".d"), NULL});
    for (size_t i = 0; i < cmd->count; i++) {
        const char *text = cmd->args[i].text;
        if (cmd->args[i].role == ROLE_OPTION && after_prefix(text, "-MF"))
            strings_add(&paths, cmd->args[i].values ? command_value(cmd, i) : after_prefix(text, "-MF"));
        else if (cmd->args[i].language && !output)
            strings_append(&paths, (const char *[]){with_suffix(base_name(text), ".o"),
                                                    with_suffix(base_name(text), ".d"), NULL});
    }
    return paths;
}

bool rerun_is_possible(const struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++) {
        const struct arg *arg = &cmd->args[i];
        const char *device = strstr(arg->text, "/dev/");
        if (!device)
            device = strstr(arg->text, "/proc/");
        if (!equal(device, "/dev/stdout") && is_pipe(arg->language ? arg->text : device))
            return false;
    }
    for_each_string (path, possible_outputs(cmd))
        if (!equal(path, "/dev/stdout") && is_pipe(path))
            return false;
    return true;
}

/* Makes a source on stdin readable again for each try. Returns where it starts, or -1 if there is none. */
static off_t keep_stdin(const struct command *cmd)
{
    bool is_read = false;
    for (size_t i = 0; i < cmd->count; i++)
        is_read |= cmd->args[i].role == ROLE_INPUT && equal(cmd->args[i].text, "-");
    off_t start = is_read ? lseek(STDIN_FILENO, 0, SEEK_CUR) : -1;
    if (!is_read || start >= 0 || errno != ESPIPE)
        return start;
    struct buffer source = {0};
    int copy = read_all(STDIN_FILENO, SIZE_MAX / 4, &source) ? memory_file(source.data, source.size) : -1;
    if (copy < 0 || dup2(copy, STDIN_FILENO) < 0)
        fail(EXIT_CANNOT_RUN, "cannot keep a copy of stdin: %s", strerror(errno));
    close(copy);
    return 0;
}

struct checkpoint checkpoint_take(const struct command *cmd)
{
    struct checkpoint checkpoint = {.stdin_offset = keep_stdin(cmd), .outputs = possible_outputs(cmd)};
    for_each_string (path, checkpoint.outputs)
        strings_add(&checkpoint.identities, file_identity(path));
    return checkpoint;
}

void checkpoint_restore(const struct checkpoint *checkpoint)
{
    for (size_t i = 0; i < checkpoint->outputs.count; i++) {
        const char *path = checkpoint->outputs.items[i];
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            !equal(file_identity(path), checkpoint->identities.items[i]))
            unlink(path);
    }
    if (checkpoint->stdin_offset >= 0)
        lseek(STDIN_FILENO, checkpoint->stdin_offset, SEEK_SET);
}
