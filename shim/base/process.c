#include "base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    OUTPUT_LIMIT = 16 << 20
};

static long long now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static pid_t spawn(const struct strings *argv, const struct strings *env, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t pid;
    int error = posix_spawn(&pid, argv->items[0], &actions, &attributes, (char *const *)argv->items,
                            (char *const *)env->items);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error ? -1 : pid;
}

static bool read_until(int fd, long long deadline, struct buffer *output)
{
    for (long long left; (left = deadline - now_ms()) > 0 && output->size < OUTPUT_LIMIT;) {
        if (poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, (int)left) <= 0)
            continue;
        char chunk[16384];
        ssize_t got = read(fd, chunk, sizeof chunk);
        if (got == 0)
            return true;
        if (got > 0)
            buffer_add(output, chunk, (size_t)got);
    }
    return false;
}

/* A tool can close its output and still hang. */
static bool wait_until(pid_t pid, long long deadline, int *status)
{
    for (; now_ms() < deadline; usleep(200))
        if (waitpid(pid, status, WNOHANG) != 0)
            return true;
    return false;
}

struct process_result process_run(const struct strings *argv, const struct strings *env, int seconds)
{
    struct process_result result = {.status = -1};
    buffer_text(&result.output);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return result;

    /* With SIGCHLD ignored, as some build tools leave it, the exit status would be thrown away. */
    struct sigaction inherited;
    sigaction(SIGCHLD, NULL, &inherited);
    if (inherited.sa_handler == SIG_IGN)
        signal(SIGCHLD, SIG_DFL);

    pid_t pid = spawn(argv, env, ends[1]);
    close(ends[1]);
    if (pid > 0) {
        long long deadline = now_ms() + seconds * 1000LL;
        int status = -1;
        result.timed_out =
            !read_until(ends[0], deadline, &result.output) || !wait_until(pid, deadline, &status);
        if (result.timed_out) {
            kill(-pid, SIGKILL);
            waitpid(pid, NULL, 0);
        } else if (WIFEXITED(status)) {
            result.status = WEXITSTATUS(status);
        }
    }
    close(ends[0]);
    if (inherited.sa_handler == SIG_IGN)
        sigaction(SIGCHLD, &inherited, NULL);
    return result;
}
