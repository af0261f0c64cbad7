#include "wrapper/fast/slots.h"

#include "base/environment.h"
#include "base/files.h"
#include "wrapper/fast/capacity.h"
#include "wrapper/runner.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    MOST_SLOTS = 64
};

static struct {
    int count, most, capacity;
    int jobserver; /* -1 if there is none */
    char tokens[MOST_SLOTS];
    int cores[MOST_SLOTS]; /* -1 for a slot that holds none */
} slots;

static bool is_fifo(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

/* MAKEFLAGS names a FIFO, or the two ends of a pipe, which make closes for commands that are not marked
 * with +. Opening the pipe anew gives a description that can be non-blocking without affecting make. */
static int open_jobserver(const struct strings *env)
{
    const char *auth = NULL;
    for_each_string (word, text_split(env_get(env, "MAKEFLAGS"), " "))
        if (matches_any(word, "--jobserver-auth=* --jobserver-fds=*"))
            auth = strchr(word, '=') + 1;
    if (!auth)
        return -1;
    const char *path = after_prefix(auth, "fifo:");
    if (!path) {
        struct strings ends = text_split(auth, ",");
        path = ends.count == 2 ? path_join("/proc/self/fd", ends.items[0]) : NULL;
        if (!path || !same_file(path, path_join("/proc/self/fd", ends.items[1])))
            return -1;
    }
    return is_fifo(path) ? above_stdio(open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC)) : -1;
}

/* A core is taken by binding a name in the abstract socket namespace, which all users share and which the
 * kernel frees however the process ends. Nothing listens on it. */
static int take_core(void)
{
    int fd = above_stdio(socket(AF_UNIX, SOCK_STREAM, 0));
    for (int core = 0; fd >= 0 && core < slots.capacity; core++) {
        struct sockaddr_un name = {.sun_family = AF_UNIX};
        snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "hipshim-core-%d", core);
        if (bind(fd, (const struct sockaddr *)&name, sizeof name) == 0)
            return fd;
    }
    if (fd >= 0)
        close(fd);
    return -1;
}

static bool take_slot(void)
{
    if (slots.count >= slots.most || !capacity_has_memory())
        return false;
    slots.cores[slots.count] = -1;
    if (slots.jobserver >= 0)
        return read(slots.jobserver, &slots.tokens[slots.count], 1) == 1;
    /* The first slot runs whether or not a core was free for it, but must be counted before a second is. */
    if (slots.cores[0] < 0)
        slots.cores[0] = take_core();
    return slots.cores[0] >= 0 && capacity_has_idle_core() && (slots.cores[slots.count] = take_core()) >= 0;
}

int slots_adjust(int wanted)
{
    void *mark = alloc_mark();
    while (slots.count < wanted && take_slot())
        slots.count++;
    alloc_release(mark);
    while (slots.count > wanted && slots.count > 1) {
        slots.count--;
        if (slots.jobserver >= 0)
            write_quietly(slots.jobserver, &slots.tokens[slots.count], 1);
        else
            close(slots.cores[slots.count]);
    }
    return slots.count;
}

static void give_back_tokens(void)
{
    slots_adjust(1);
}

void slots_open(const struct strings *env, int most)
{
    slots.count = 1;
    slots.most = most && most < MOST_SLOTS ? most : MOST_SLOTS;
    slots.capacity = capacity_in_passes();
    slots.jobserver = open_jobserver(env);
    slots.cores[0] = take_core();
    runner_on_signal(give_back_tokens);
}

void slots_forget(void)
{
    while (slots.count > 0)
        if (slots.cores[--slots.count] >= 0)
            close(slots.cores[slots.count]);
    if (slots.jobserver >= 0)
        close(slots.jobserver);
}

void slots_close(void)
{
    give_back_tokens();
    slots_forget();
    runner_on_signal(NULL);
}
