#include "tool/cli.h"
#include "wrapper/call.h"
#include "wrapper/entry/intercept.h"

static int exec_one_tool(const struct strings *operands)
{
    struct request request = exec_request(operands->items);
    call_run(&request);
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
