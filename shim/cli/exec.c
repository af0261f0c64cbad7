#include "call.h"
#include "cli/cli.h"

static int exec_one_tool(const struct strings *operands)
{
    struct tool_request request = tool_request_for(operands->items[0]);
    call_run(&request, operands->items + 1);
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
