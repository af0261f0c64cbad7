/* Asking a tool a question. */
#ifndef HIPSHIM_PROCESS_H
#define HIPSHIM_PROCESS_H

#include "base/text.h"

enum {
    PROBE_SECONDS = 10
};

struct process_result {
    struct buffer output; /* stdout and stderr as they came */
    int status;           /* the exit status, or -1 if it did not exit by itself */
    bool timed_out;
};

/* Runs ARGV, whose first item is a path, with no stdin. After SECONDS it and its children are killed. */
struct process_result process_run(const struct strings *argv, const struct strings *env, int seconds);

#endif
