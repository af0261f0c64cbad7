/* usage: race ROUNDS FILE...
 * Each FILE holds a command, a word a line. Runs them in turns and prints each one's median microseconds.
 * Unlike hyperfine it interleaves them, so that a busy spell hits all alike. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "base/message.h"

static double microseconds_of(const struct strings *command)
{
    struct timespec start, end;
    pid_t pid;
    int status;
    clock_gettime(CLOCK_MONOTONIC, &start);
    if (posix_spawn(&pid, command->items[0], NULL, NULL, (char *const *)command->items, environ) != 0 ||
        waitpid(pid, &status, 0) != pid || status != 0)
        fail(1, "%s failed", command->items[0]);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (double)(end.tv_sec - start.tv_sec) * 1e6 + (double)(end.tv_nsec - start.tv_nsec) / 1e3;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        fail(EXIT_USAGE, "usage: race ROUNDS FILE...");
    size_t rounds = strtoul(argv[1], NULL, 10), count = (size_t)argc - 2;
    struct strings *commands = alloc(count * sizeof *commands);
    double *times = alloc(count * rounds * sizeof *times);
    for (size_t i = 0; i < count; i++) {
        struct buffer text = {0};
        if (!read_file(argv[i + 2], 1 << 24, &text))
            fail(EXIT_USAGE, "cannot read %s", argv[i + 2]);
        commands[i] = text_split(text.data, "\n");
        microseconds_of(&commands[i]); /* to warm every cache */
    }
    /* The order changes, since a command runs faster after one that is like it. */
    size_t *order = alloc(count * sizeof *order);
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            size_t other = (size_t)random() % (i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        for (size_t i = 0; i < count; i++)
            times[order[i] * rounds + round] = microseconds_of(&commands[order[i]]);
    }
    for (size_t i = 0; i < count; i++) {
        qsort(times + i * rounds, rounds, sizeof *times, ascending);
        printf("%.0f%c", times[i * rounds + rounds / 2], i + 1 < count ? ' ' : '\n');
    }
    return 0;
}
