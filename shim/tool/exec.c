#include "base/environment.h"
#include "tool/activation/preloading.h"
#include "tool/cli.h"
#include "wrapper/call.h"
#include "wrapper/entry/intercept.h"
#include "wrapper/runner.h"

static int exec_one_tool(const struct strings *operands)
{
    /* A generator expression that gives CMake no launcher leaves an empty word before the compiler. */
    struct strings command = strings_of(operands->items + (operands->count > 1 && !*operands->items[0]));
    struct request request = exec_request(command.items);
    if (request.argv)
        call_run(&request);
    /* Any other program is followed to the tools that it runs. */
    struct strings env = env_current();
    preload_exec_library(&env, false);
    exec_or_fail(&command, &env);
}

SUBCOMMAND(exec_command) = {
    .name = "exec",
    .operands = "TOOL ARG...",
    .summary = "Run one compiler or linker through the shim, as in CC=\"hipshim exec hipcc\"",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .takes_command = true,
    .run = exec_one_tool,
};
