/* How the layers above the runner query a tool. They start no process themselves. */
#ifndef HIPSHIM_PROCESS_H
#define HIPSHIM_PROCESS_H

#include "base/text.h"

enum {
    PROBE_SECONDS = 10
};

/* It tells a shim below a query that it is no step of the build. */
#define QUERY_VARIABLE "_HIPSHIM_QUERY"

struct process_result {
    struct buffer out, err;
    int status;          /* as a shell reports it: 128 + the signal for a process that was killed */
    int signal;          /* the signal that killed it, or 0 */
    const char *unknown; /* why the result says nothing about the tool, such as a timeout; or NULL */
};

/* Runs ARGV with no stdin, and ends it and its children after SECONDS. The buffers' data is never NULL. */
struct process_result process_run(const struct strings *argv, const struct strings *env, int seconds);

/* What process_run calls. main() installs the real runner, and tests install a recording. Without one,
 * as in the hipRTC library, every result is unknown. */
extern struct process_result (*process_runner)(const struct strings *argv, const struct strings *env,
                                               int seconds);

/* Its stdout followed by its stderr. */
const char *process_output(const struct process_result *result);

/* Milliseconds on a clock that never jumps. */
long long clock_ms(void);

#endif
