/* Owns every child process and temporary folder. While it owns any, a signal that would end hipshim is
 * passed on to the children. The runner then waits for them, removes the folders and dies of that signal. */
#ifndef HIPSHIM_RUNNER_H
#define HIPSHIM_RUNNER_H

#include "base/process.h"
#include "wrapper/capture.h"

#include <sys/types.h>

enum child_kind {
    CHILD_QUERY,    /* it has no stdin, a time limit and a process group of its own */
    CHILD_CAPTURED, /* a build step whose output is kept, so that it can be shown later or dropped */
    CHILD_DIRECT,   /* a build step that writes to hipshim's own stdout and stderr */
};

struct child {
    struct process_result result; /* complete once runner_wait has returned the child */
    /* The rest is the runner's. */
    enum child_kind kind;
    pid_t pid;
    bool has_exited;
    int seconds;
    long long deadline;
    struct capture capture;
    struct child *prev, *next;
};

/* ARGV[0] is searched on ENV's PATH. SECONDS is 0 for no limit. If the system has no room for another
 * process, the child's result is unknown. */
struct child *runner_start(enum child_kind kind, const struct strings *argv, const struct strings *env,
                           int seconds);

/* Starts a captured copy of hipshim that exits with what WORK returns. WORK may use the runner itself. */
struct child *runner_fork(int (*work)(const void *context), const void *context);

/* Ends all children, and drops their output. */
void runner_end_all(void);

/* The next child to finish. NULL if there is none, or if none has finished after MILLISECONDS (-1: no limit).
 */
struct child *runner_wait(int milliseconds);

/* Starts one child and waits for it. No other may be running. */
struct process_result runner_run(enum child_kind kind, const struct strings *argv, const struct strings *env);

/* The implementation of process_run. */
struct process_result runner_ask(const struct strings *argv, const struct strings *env, int seconds);

/* Becomes ARGV, searching PATH as a shell would. */
void exec_or_fail(const struct strings *argv, const struct strings *env) __attribute__((noreturn));

/* The same for FILE, which gets its argv[0] from ARGV. */
void exec_file_or_fail(const char *file, const char *const *argv, const struct strings *env)
    __attribute__((noreturn));

/* Writes a captured result to hipshim's own stdout and stderr. False if stdout did not take it. */
bool runner_show_output(const struct process_result *result);

/* Ends hipshim with the exit status or the signal of RESULT. */
void runner_exit_like(const struct process_result *result) __attribute__((noreturn));

/* A new folder below TMPDIR, which is removed however hipshim ends, short of SIGKILL. NULL sets errno. */
const char *runner_make_temp_dir(const struct strings *env, const char *prefix);
void runner_remove_temp_dir(const char *path);

/* Has CLEAN_UP called before a signal ends hipshim. NULL cancels that. */
void runner_on_signal(void (*clean_up)(void));

#endif
