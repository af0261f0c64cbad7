#include "base/files.h"
#include "cli/cli.h"
#include "run/call.h"

static int exec_one_tool(const struct strings *operands)
{
    /* As with CMake's launcher set beside CC="hipshim exec hipcc". */
    const char *const *words = operands->items;
    while (equal(base_name(words[0]), "hipshim") && equal(words[1], "exec") && words[2])
        words += 2;
    struct tool_request request = tool_request_for(words[0]);
    call_run(&request, words + 1);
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
