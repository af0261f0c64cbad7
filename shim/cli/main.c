#include "base/files.h"
#include "cli/cli.h"
#include "reach/attach_call.h"
#include "run/call.h"
#include "store/attached.h"
#include "store/install.h"

int main(int argc, const char **argv)
{
    if (argc < 1)
        return 1;
    process_runner = runner_ask;
    if (*own_stamp->path)
        attached_tool_main(argv);
    const char *name = base_name(argv[0]);
    /* A link of any name to one of the overlay's tools is that tool. */
    if (!equal(name, "hipshim") && tool_named(name) == TOOL_OTHER)
        name = base_name(own_binary());
    if (tool_named(name) == TOOL_OTHER)
        return cli_main(argc, argv);
    struct tool_request request = {name, invoked_path(), .from_path_list = !strchr(argv[0], '/'),
                                   .path_is_self = true};
    call_run(&request, argv + 1);
}
