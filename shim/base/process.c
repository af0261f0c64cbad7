#include "base/process.h"

#include <time.h>

struct process_result (*process_runner)(const struct strings *argv, const struct strings *env, int seconds);

struct process_result process_run(const struct strings *argv, const struct strings *env, int seconds)
{
    struct process_result result = {.status = -1, .unknown = "cannot be run from here"};
    if (process_runner)
        result = process_runner(argv, env, seconds);
    buffer_text(&result.out);
    buffer_text(&result.err);
    return result;
}

const char *process_output(const struct process_result *result)
{
    return format("%s%s", result->out.size ? result->out.data : "", result->err.size ? result->err.data : "");
}

long long clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}
