#include "wrapper/entry/dispatch.h"

#include "base/files.h"
#include "preload/protocol.h"
#include "store/attached.h"
#include "store/install.h"
#include "wrapper/call.h"
#include "wrapper/entry/attach_call.h"
#include "wrapper/entry/intercept.h"

void dispatch_tool_call(const char *const *argv)
{
    if (*own_stamp->path)
        attached_tool_main(argv);
    const char *name = base_name(argv[0]);
    /* A link of any name to one of the overlay's tools is that tool. */
    if (!is_own_program_name(name) && tool_named(name) == TOOL_OTHER)
        name = base_name(own_binary());
    if (tool_named(name) != TOOL_OTHER) {
        struct tool_request request = {name, invoked_path(), .from_path_list = !strchr(argv[0], '/'),
                                       .path_is_self = true};
        call_run(&request, argv + 1);
    }
    if (equal(argv[1], INTERCEPTED_OPTION) && argv[2] && argv[3])
        intercept(argv[2], argv + 3);
    /* With an option, it is left to the subcommand. */
    if (equal(argv[1], "exec") && argv[2] && *argv[2] != '-')
        intercept_typed(argv + 2);
}
