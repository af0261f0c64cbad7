#include "wrapper/runner.h"

#include "base/builtin.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/hashtable.h"
#include "base/message.h"
#include "wrapper/signals.h"
#include "wrapper/variable_log.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ANSWER_SIZE_LIMIT = 1 << 30, /* the IR of a file with hundreds of kernels can pass 128 MiB */
    /* A daemon that the child started can keep its pipes open, so they are read only this long after it. */
    LATE_OUTPUT_MS = 200,
    /* How long a query has to remove its temporary files after SIGTERM. */
    GRACE_MS = 1000,
    SIGNAL_STATUS_BASE = 128,
};

static struct child *children;
static struct strings temp_dirs;
static void (*signal_clean_up)(void);
static int fatal_signal;

static void remove_all_temp_dirs(void)
{
    for_each_string (dir, temp_dirs)
        remove_folder(dir);
}

static void die_if_interrupted(void)
{
    if (!fatal_signal || children)
        return;
    if (signal_clean_up)
        signal_clean_up();
    remove_all_temp_dirs();
    signals_die_of(fatal_signal);
}

static void release_signals_if_idle(void)
{
    die_if_interrupted();
    if (!children && !temp_dirs.count && !signal_clean_up)
        signals_release();
}

__attribute__((noreturn)) static void become(const char *file, const char *const *argv,
                                             const struct strings *env)
{
    environ = (char **)env->items;
    const struct builtin *builtin = builtin_at(file);
    if (builtin) {
        struct invocation next = {file, strings_of(argv), strings_of(env->items)};
        builtin->start(&next);
        if (!next.file)
            _exit(EXIT_SUCCESS);
        log_changed_variables(next.file, &next.env);
        file = next.file;
        argv = next.argv.items;
        environ = (char **)next.env.items;
    }
    execvp(file, (char *const *)argv);
    fail(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN, "cannot run %s: %s", file, strerror(errno));
}

void exec_file_or_fail(const char *file, const char *const *argv, const struct strings *env)
{
    log_changed_variables(file, env);
    become(file, argv, env);
}

void exec_or_fail(const struct strings *argv, const struct strings *env)
{
    exec_file_or_fail(argv->items[0], argv->items, env);
}

__attribute__((noreturn)) static void become_child(const struct child *child, pid_t parent,
                                                   int (*work)(const void *context), const void *context)
{
    static struct catcher catcher;
    /* SIGKILL cannot be passed on, so the kernel is asked to do that. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() != parent)
        _exit(EXIT_CANNOT_RUN);
    capture_attach(&child->capture);
    if (child->kind == CHILD_QUERY) {
        setpgid(0, 0);
        close(STDIN_FILENO);
        open("/dev/null", O_RDONLY);
    }
    children = NULL;
    temp_dirs = (struct strings){0};
    signal_clean_up = NULL;
    signals_release();
    if (setjmp(catcher.resume) == 0) {
        fail_into(&catcher);
        _exit(work(context));
    }
    say("%s", catcher.message);
    _exit(catcher.status);
}

static struct child *start(enum child_kind kind, int seconds, int (*work)(const void *context),
                           const void *context)
{
    struct child *child = alloc(sizeof *child);
    *child = (struct child){.kind = kind, .seconds = seconds, .capture = NO_CAPTURE};
    child->deadline = seconds ? clock_ms() + seconds * 1000LL : 0;
    bool is_ready =
        signals_hold() && (kind == CHILD_DIRECT || capture_open(&child->capture, kind == CHILD_CAPTURED));
    pid_t parent = getpid();
    child->pid = is_ready ? fork() : -1;
    if (child->pid == 0)
        become_child(child, parent, work, context);
    if (child->pid < 0) {
        child->result.status = EXIT_CANNOT_RUN;
        child->result.unknown = format("could not be started (%s)", strerror(errno));
        child->has_exited = true;
    } else if (kind == CHILD_QUERY) {
        setpgid(child->pid, child->pid);
    }
    capture_close_child_ends(&child->capture);
    DL_APPEND(children, child);
    return child;
}

static int exec_program(const void *context)
{
    const struct strings *const *argv_and_env = context;
    become(argv_and_env[0]->items[0], argv_and_env[0]->items, argv_and_env[1]);
}

struct child *runner_start(enum child_kind kind, const struct strings *argv, const struct strings *env,
                           int seconds)
{
    /* A query and a dry run are no part of the build. */
    if (kind != CHILD_QUERY && !strings_has(argv, "-###"))
        log_changed_variables(argv->items[0], env);
    struct strings childs_env = strings_of(env->items);
    if (kind == CHILD_QUERY)
        env_set(&childs_env, QUERY_VARIABLE, "1");
    return start(kind, seconds, exec_program, (const struct strings *[]){argv, &childs_env});
}

struct child *runner_fork(int (*work)(const void *context), const void *context)
{
    return start(CHILD_CAPTURED, 0, work, context);
}

/* A crash is the tool's own answer. Any other signal came from outside, as when memory runs out. */
static bool is_crash(int signal)
{
    return signal == SIGSEGV || signal == SIGABRT || signal == SIGILL || signal == SIGBUS ||
           signal == SIGFPE || signal == SIGTRAP;
}

static void reap(struct child *child)
{
    int status;
    if (child->has_exited || waitpid(child->pid, &status, WNOHANG) <= 0)
        return;
    struct process_result *result = &child->result;
    child->has_exited = true;
    child->deadline = clock_ms() + LATE_OUTPUT_MS;
    result->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    result->status = result->signal ? SIGNAL_STATUS_BASE + result->signal : WEXITSTATUS(status);
    if (child->kind != CHILD_QUERY || result->unknown)
        return;
    /* hipcc and wrapper scripts report the death of their own child as a shell does. */
    int signal = result->status - SIGNAL_STATUS_BASE;
    if (signal > 0 && signal <= SIGSYS && !is_crash(signal))
        result->unknown = format("was killed (%s)", strsignal(signal));
}

/* The first call asks the child to end, and the next one makes it. */
static void stop(struct child *child, const char *why)
{
    kill(child->kind == CHILD_QUERY ? -child->pid : child->pid, child->result.unknown ? SIGKILL : SIGTERM);
    child->deadline = clock_ms() + GRACE_MS;
    if (!child->result.unknown)
        child->result.unknown = why;
}

static void pass_on(struct received_signal received)
{
    fatal_signal = received.number;
    for (struct child *child = children; child; child = child->next)
        if (child->has_exited)
            continue;
        else if (child->kind == CHILD_QUERY)
            stop(child, "was interrupted");
        else if (!received.is_from_terminal) /* which has sent it to the whole process group */
            kill(child->pid, received.number);
}

static bool is_finished(struct child *child)
{
    reap(child);
    bool is_late = child->deadline && clock_ms() >= child->deadline;
    if (child->has_exited)
        return !capture_is_open(&child->capture) || is_late;
    if (is_late)
        stop(child, format("did not answer within %d seconds", child->seconds));
    return false;
}

static void finish(struct child *child)
{
    capture_read(&child->capture, &child->result, SIZE_MAX);
    capture_close(&child->capture);
    if (child->kind == CHILD_QUERY && child->result.unknown && child->pid > 0)
        kill(-child->pid, SIGKILL);
    buffer_text(&child->result.out);
    buffer_text(&child->result.err);
    if (fatal_signal && child->kind == CHILD_CAPTURED)
        runner_show_output(&child->result);
    DL_DELETE(children, child);
    release_signals_if_idle();
}

/* Sleeps until a child writes or exits, a signal comes, or a deadline passes. UNTIL is 0 for no limit. */
static void await_event(long long until)
{
    size_t count;
    struct child *child;
    DL_COUNT(children, child, count);
    struct pollfd watched[1 + CAPTURE_STREAMS * count], *next = watched;
    *next++ = (struct pollfd){.fd = signals_descriptor(), .events = POLLIN};
    DL_FOREACH (children, child) {
        for (size_t i = 0; i < CAPTURE_STREAMS; i++)
            *next++ = (struct pollfd){.fd = child->capture.readers[i], .events = POLLIN};
        if (child->deadline && (!until || child->deadline < until))
            until = child->deadline;
    }
    long long left = until - clock_ms();
    poll(watched, (nfds_t)(next - watched), !until ? -1 : left > 0 ? (int)left : 0);

    for (struct received_signal received; (received = signals_next()).number;)
        pass_on(received);
    DL_FOREACH (children, child) {
        size_t limit = child->kind == CHILD_QUERY ? ANSWER_SIZE_LIMIT : SIZE_MAX;
        if (!capture_read(&child->capture, &child->result, limit)) {
            capture_close(&child->capture);
            stop(child, "printed too much");
        }
    }
}

struct child *runner_wait(int milliseconds)
{
    long long until = milliseconds < 0 ? 0 : clock_ms() + milliseconds;
    while (children) {
        struct child *child = children;
        while (child && !is_finished(child))
            child = child->next;
        if (child)
            finish(child);
        if (child && !fatal_signal)
            return child;
        if (until && !fatal_signal && clock_ms() >= until)
            break;
        if (!child)
            await_event(fatal_signal ? 0 : until);
    }
    return NULL;
}

void runner_end_all(void)
{
    for (struct child *child = children; child; child = child->next)
        if (!child->has_exited)
            stop(child, "was no longer needed");
    while (runner_wait(-1))
        continue;
}

struct process_result runner_run(enum child_kind kind, const struct strings *argv, const struct strings *env)
{
    struct child *child = runner_start(kind, argv, env, 0);
    runner_wait(-1);
    return child->result;
}

struct process_result runner_ask(const struct strings *argv, const struct strings *env, int seconds)
{
    struct child *child = runner_start(CHILD_QUERY, argv, env, seconds);
    runner_wait(-1);
    return child->result;
}

bool runner_show_output(const struct process_result *result)
{
    write_all(STDERR_FILENO, &result->err);
    return write_all(STDOUT_FILENO, &result->out);
}

void runner_exit_like(const struct process_result *result)
{
    if (result->signal)
        signals_die_of(result->signal);
    exit(result->status);
}

const char *runner_make_temp_dir(const struct strings *env, const char *prefix)
{
    const char *parent = env_get(env, "TMPDIR") ? env_get(env, "TMPDIR") : P_tmpdir;
    const char *dir =
        signals_hold() ? mkdtemp(path_join(absolute_path(parent), format("%s-XXXXXX", prefix))) : NULL;
    int cause = errno;
    if (dir && !temp_dirs.items)
        atexit(remove_all_temp_dirs);
    if (dir)
        strings_add(&temp_dirs, dir);
    release_signals_if_idle();
    errno = cause;
    return dir;
}

void runner_remove_temp_dir(const char *path)
{
    remove_folder(path);
    for (size_t i = temp_dirs.count; i-- > 0;)
        if (equal(temp_dirs.items[i], path))
            strings_remove(&temp_dirs, i);
    release_signals_if_idle();
}

void runner_on_signal(void (*clean_up)(void))
{
    signal_clean_up = clean_up;
    signals_hold();
    release_signals_if_idle();
}
