#include "wrapper/retry.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/message.h"
#include "config/settings.h"
#include "config/symptom.h"
#include "engine/log.h"
#include "wrapper/fast/fast.h"
#include "wrapper/runner.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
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

bool retry_is_possible(const struct command *cmd)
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

struct attempt {
    struct plan *plan;
    struct process_result result;
    struct strings outputs, identities; /* the latter from before the try */
};

static struct attempt run_try(struct plan *plan, off_t stdin_start)
{
    struct attempt attempt = {.plan = plan, .outputs = possible_outputs(plan->cmd)};
    for_each_string (path, attempt.outputs)
        strings_add(&attempt.identities, file_identity(path));
    if (stdin_start >= 0)
        lseek(STDIN_FILENO, stdin_start, SEEK_SET);
    if (!fast_run(plan, &attempt.result))
        attempt.result = runner_run(CHILD_CAPTURED, &plan->argv, &plan->env);
    /* With no room for a child, the command is still worth its one try. */
    if (attempt.result.unknown)
        exec_or_fail(&plan->argv, &plan->env);
    return attempt;
}

static void remove_what_it_wrote(const struct attempt *attempt)
{
    for (size_t i = 0; i < attempt->outputs.count; i++) {
        const char *path = attempt->outputs.items[i];
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            !equal(file_identity(path), attempt->identities.items[i]))
            unlink(path);
    }
}

void retry_end_if_it_fails(struct plan *plan)
{
    if (!retry_is_possible(plan->cmd))
        exec_or_fail(&plan->argv, &plan->env);
    off_t stdin_start = keep_stdin(plan->cmd);
    struct attempt attempt = run_try(plan, stdin_start);
    if (attempt.result.status != 0) {
        log_plan(plan);
        runner_show_output(&attempt.result);
        runner_exit_like(&attempt.result);
    }
    remove_what_it_wrote(&attempt);
    if (stdin_start >= 0)
        lseek(STDIN_FILENO, stdin_start, SEEK_SET);
}

static const char *changes_of(const struct plan *plan)
{
    struct buffer text = {0};
    for (const struct change *change = plan->cmd->changes; change; change = change->next)
        buffer_printf(&text, "%d %zu %s\n", change->action, change->index, change->new ? change->new : "");
    return buffer_text(&text);
}

/* NULL unless the try failed in a new way. */
static struct plan *next_plan(const struct attempt *last, struct buffer *failure, retry_planner *plan_again,
                              const void *context)
{
    if (last->result.status == 0 || last->result.signal || last->plan->try_number == MOST_TRIES)
        return NULL;
    const char *output = plain_lines(process_output(&last->result));
    if (strstr(buffer_text(failure), output))
        return NULL;
    buffer_add_text(failure, output);
    struct plan *next = plan_again(context, text_copy(failure->data, failure->size));
    next->try_number = last->plan->try_number + 1;
    next->previous_status = last->result.status;
    return next;
}

void retry_run(struct plan *first, retry_planner *plan_again, const void *context)
{
    off_t stdin_start = keep_stdin(first->cmd);
    struct buffer failure = {0};
    struct attempt last = run_try(first, stdin_start);
    const struct plan *latest = first;
    for (struct plan *next; (next = next_plan(&last, &failure, plan_again, context));) {
        latest = next;
        if (equal(changes_of(next), changes_of(last.plan)))
            break;
        if (last.plan == first && !plan_is_worth_logging(first))
            log_plan(first);
        log_plan(next);
        if (!next->makes_changes)
            break;
        remove_what_it_wrote(&last);
        last = run_try(next, stdin_start);
    }
    command_print_warnings(latest->cmd, first->cmd);
    if (!runner_show_output(&last.result) && last.result.status == 0)
        fail(EXIT_FAILURE, "cannot write the output of %s: %s", first->cmd->name, strerror(errno));
    if (latest->refusal)
        fail(EXIT_STRICT, "%s", latest->refusal);
    runner_exit_like(&last.result);
}
