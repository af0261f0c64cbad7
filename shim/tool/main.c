#include "base/environment.h"
#include "tool/cli.h"
#include "wrapper/entry/dispatch.h"
#include "wrapper/fast/compile_pass.h"
#include "wrapper/fast/fast.h"
#include "wrapper/fast/launched_pass.h"
#include "wrapper/fast/whole_command.h"
#include "wrapper/runner.h"

#include <stdlib.h>

/* This runs before the constructors of libarchive's libraries, which would cost each `hipshim exec` page
 * faults. glibc passes main's arguments to constructors. A priority would put it before the C runtime's
 * own too, and exit() would then abort. */
__attribute__((constructor)) static void run_if_tool_call(int argc, const char **argv)
{
    if (argc < 1)
        exit(EXIT_FAILURE);
    process_runner = runner_ask;
    dispatch_tool_call(argv);
}

int main(int argc, const char **argv)
{
    struct strings words = strings_of(argv), env = env_current();
    if (whole_command_is_miss(argv + 1, &env))
        return fast_run_on_miss(argv + 1, &env);
    return equal(argv[1], COMPILE_PASS_OPTION) ? compile_pass(&words, &env) : cli_main(argc, argv);
}
