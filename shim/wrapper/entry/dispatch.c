#include "wrapper/entry/dispatch.h"

#include "base/environment.h"
#include "base/files.h"
#include "preload/protocol.h"
#include "store/attached.h"
#include "store/install.h"
#include "wrapper/call.h"
#include "wrapper/entry/attach_call.h"
#include "wrapper/entry/intercept.h"

static void restart_with_variable(const char *entry, const char *path, const char *const *argv)
{
    struct strings env = env_current();
    size_t length = strcspn(entry, "=");
    env_set(&env, text_copy(entry, length), entry + length + 1);
    exec_file_or_fail(path, argv, &env);
}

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
    if (equal(argv[1], RESTART_OPTION) && argv[2] && strchr(argv[2], '=') && argv[3] && argv[4])
        restart_with_variable(argv[2], argv[3], argv + 4);
    /* With an option, it is left to the subcommand. */
    if (equal(argv[1], "exec") && argv[2] && *argv[2] != '-')
        intercept_typed(argv + 2);
}
