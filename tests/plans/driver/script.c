/* The call gets a process of its own, since it ends by exit, exec or a signal. The journal is its log, and
 * the scripted executor appends to the same file, which so has all the steps in their order. */
#include "script.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/json_text.h"
#include "wrapper/call.h"
#include "wrapper/executor.h"
#include "wrapper/variable_log.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define RUNNING_STEPS "runs runs-fast"
#define LAST_STEPS "execs exits dies"

enum {
    LARGEST_OUTPUT = 1 << 20
};

static const struct statement *unused_steps;
static const char *journal_path;
static bool has_stdin;

bool is_scripted(const struct statement *statement)
{
    return statement && matches_any(statement->keyword, "logs " RUNNING_STEPS " " LAST_STEPS);
}

static const char *content_of(int fd)
{
    struct buffer text = {0};
    read_all(fd, LARGEST_OUTPUT, &text);
    return buffer_text(&text);
}

/* All that the tool would see, as the words that a step's patterns are matched with. */
static void note_step(const char *keyword, const struct plan *plan)
{
    log_changed_variables(plan->argv.items[0], &plan->env);
    struct strings seen = {0};
    strings_add(&seen, format("line:%s", strings_join(&plan->argv, " ")));
    strings_append(&seen, plan->argv.items);
    strings_append(&seen, plan->env.items);
    for_each_string (name, dir_list("."))
        strings_add(&seen, format("file:%s", name));
    if (has_stdin)
        strings_add(&seen, format("stdin:%s", content_of(STDIN_FILENO)));
    struct json_object *step = json_object_new_object();
    json_set(step, "step", json_text(keyword));
    json_set(step, "sees", json_texts(seen.items));
    struct buffer line = json_line(step);
    int fd = open(journal_path, O_WRONLY | O_APPEND);
    write_quietly(fd, line.data, line.size);
    close(fd);
}

/* After the arrow come a status, `signal=N` or `unknown`, and then the files that the tool writes. */
static struct process_result scripted_result(const struct statement *step)
{
    struct strings words = statement_words(step, step->rest), outcome = words_after_arrow(step, &words);
    if (!outcome.count || !matches_any(outcome.items[0], "[0-9] [0-9]*[0-9] signal=[1-9]* unknown"))
        statement_fail(step, "write '=> STATUS', '=> signal=N' or '=> unknown'");
    const char *signal = after_prefix(outcome.items[0], "signal=");
    int number = (int)strtol(signal ? signal : outcome.items[0], NULL, 10);
    return (struct process_result){.out = placeholders_expand(step->text),
                                   .err = placeholders_expand(step->error),
                                   .status = signal ? 128 + number : number,
                                   .signal = signal ? number : 0,
                                   .unknown = equal(outcome.items[0], "unknown") ? "has no result" : NULL};
}

static struct process_result play(const char *keyword, const struct plan *plan)
{
    note_step(keyword, plan);
    while (is_scripted(unused_steps) && !matches_any(unused_steps->keyword, RUNNING_STEPS))
        unused_steps = unused_steps->next;
    if (!is_scripted(unused_steps))
        _exit(EXIT_FAILURE); /* the journal has a step too many */
    const struct statement *step = unused_steps;
    unused_steps = step->next;
    struct strings words = statement_words(step, step->rest), outcome = words_after_arrow(step, &words);
    for (size_t i = 1; i < outcome.count; i++)
        write_whole_file(base_name(outcome.items[i]), step->place, strlen(step->place));
    return scripted_result(step);
}

static struct process_result play_run(const struct plan *plan)
{
    return play("runs", plan);
}

static struct process_result play_fast(struct plan *plan)
{
    return play("runs-fast", plan);
}

__attribute__((noreturn)) static void play_exec(const struct plan *plan)
{
    note_step("execs", plan);
    _exit(EXIT_SUCCESS);
}

/* False if WORD is an ordinary argument. */
static bool redirect(const char *word)
{
    const char *text = after_prefix(word, "<<<");
    int ends[2];
    if (equal(word, "2>/dev/null") || equal(word, ">/dev/null"))
        return dup2(open("/dev/null", O_WRONLY), *word == '2' ? STDERR_FILENO : STDOUT_FILENO) >= 0;
    if (equal(word, ">/dev/full"))
        return dup2(open("/dev/null", O_RDONLY), STDOUT_FILENO) >= 0; /* it refuses writes just as well */
    if (!text || pipe(ends) != 0)
        return false;
    write_quietly(ends[1], text, strlen(text));
    close(ends[1]);
    has_stdin = dup2(ends[0], STDIN_FILENO) >= 0;
    return true;
}

__attribute__((noreturn)) static void make_call(struct strings command)
{
    while (command.count > 1 && redirect(command.items[command.count - 1]))
        strings_remove(&command, command.count - 1);
    struct strings env = env_current();
    env_set(&env, "HIPSHIM_LOG", journal_path);
    environ = (char **)env.items;
    executor = (struct executor){.exec = play_exec, .run = play_run, .run_fast = play_fast};
    struct request request = request_as_typed(command.items);
    call_run(&request);
}

struct transcript {
    struct strings journal;
    const char *out, *err;
    int status; /* from waitpid */
};

static struct transcript transcript_of(struct strings command)
{
    int out = memory_file("", 0), err = memory_file("", 0);
    struct transcript transcript = {0};
    write_whole_file(journal_path, "", 0);
    int pid = fork();
    if (pid == 0) {
        dup2(out, STDOUT_FILENO);
        dup2(err, STDERR_FILENO);
        make_call(command);
    }
    waitpid(pid, &transcript.status, 0);
    lseek(out, 0, SEEK_SET);
    lseek(err, 0, SEEK_SET);
    transcript.out = content_of(out);
    transcript.err = content_of(err);
    struct buffer journal = {0};
    read_file(journal_path, LARGEST_OUTPUT, &journal);
    transcript.journal = text_split(buffer_text(&journal), "\n");
    return transcript;
}

static bool has_fields(const struct statement *step, struct json_object *record)
{
    struct strings words = statement_words(step, step->rest);
    if (words.count % 2)
        statement_fail(step, "'logs' takes pairs of a pointer and a value");
    for (size_t i = 0; i < words.count; i += 2) {
        struct json_object *value = NULL;
        json_pointer_get(record, words.items[i], &value);
        if (!text_matches(value ? json_object_get_string(value) : "null", words.items[i + 1]))
            return false;
    }
    return true;
}

static bool sees(const struct statement *step, struct json_object *list)
{
    struct strings patterns = statement_words(step, step->rest), seen = {0};
    if (matches_any(step->keyword, RUNNING_STEPS))
        words_after_arrow(step, &patterns);
    for (size_t i = 0; i < json_object_array_length(list); i++)
        strings_add(&seen, json_bytes(json_object_array_get_idx(list, i)));
    for_each_string (pattern, patterns)
        if (any_word_matches(&seen, pattern + (*pattern == '!')) == (*pattern == '!'))
            return false;
    return true;
}

static bool is_in_line(const struct statement *step, const char *line)
{
    struct json_object *entry = json_tokener_parse(line);
    const char *keyword = json_bytes(json_object_object_get(entry, "step"));
    if (!equal(step->keyword, keyword ? keyword : "logs"))
        return false;
    return keyword ? sees(step, json_object_object_get(entry, "sees")) : has_fields(step, entry);
}

static bool has_ended_by(const struct statement *step, int status)
{
    if (equal(step->keyword, "dies"))
        return WIFSIGNALED(status) && equal(step->rest, format("%d", WTERMSIG(status)));
    return WIFEXITED(status) &&
           equal(equal(step->keyword, "exits") ? step->rest : "0", format("%d", WEXITSTATUS(status)));
}

static void require(bool holds, const struct statement *step, const struct transcript *transcript)
{
    if (holds)
        return;
    for_each_string (line, transcript->journal)
        fprintf(stderr, "  %s\n", line);
    fprintf(stderr, "  %s %d\n%s%s", WIFSIGNALED(transcript->status) ? "dies" : "exits",
            WIFSIGNALED(transcript->status) ? WTERMSIG(transcript->status) : WEXITSTATUS(transcript->status),
            text_as_lines('|', buffer_of(transcript->out)), text_as_lines('!', buffer_of(transcript->err)));
    statement_fail(step, "expected: %s %s", step->keyword, step->rest);
}

static const struct statement *last_step(const struct statement *step)
{
    for (; !matches_any(step->keyword, LAST_STEPS); step = step->next) {
        if (matches_any(step->keyword, RUNNING_STEPS))
            scripted_result(step);
        if (!is_scripted(step->next))
            break;
    }
    if (!matches_any(step->keyword, LAST_STEPS) || is_scripted(step->next))
        statement_fail(step, "a call ends with one of: " LAST_STEPS);
    return step;
}

void check_call(struct strings command, const struct statement *first, const char *journal)
{
    const struct statement *last = last_step(first);
    unused_steps = first;
    journal_path = journal;
    struct transcript transcript = transcript_of(command);
    size_t line = 0;
    for (const struct statement *step = first; step != last->next; step = step->next)
        if (!matches_any(step->keyword, "exits dies"))
            require(line < transcript.journal.count && is_in_line(step, transcript.journal.items[line++]),
                    step, &transcript);
    require(line == transcript.journal.count && has_ended_by(last, transcript.status) &&
                text_matches(transcript.out, placeholders_expand(last->text).data) &&
                text_matches(transcript.err, placeholders_expand(last->error).data),
            last, &transcript);
}
