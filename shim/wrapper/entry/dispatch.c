#include "wrapper/entry/dispatch.h"

#include "base/environment.h"
#include "base/files.h"
#include "preload/protocol.h"
#include "store/attached.h"
#include "store/install.h"
#include "wrapper/call.h"
#include "wrapper/entry/attach_call.h"
#include "wrapper/entry/intercept.h"
#include "wrapper/runner.h"

static void restart_with_variable(const char *entry, const char *path, const char *const *argv)
{
    struct strings env = env_current();
    size_t length = strcspn(entry, "=");
    env_set(&env, text_copy(entry, length), entry + length + 1);
    exec_file_or_fail(path, argv, &env);
}

/* Its argv is NULL if this is no call of a tool. */
static struct request request_of(const char *const *argv)
{
    if (*own_stamp->path)
        return attached_request(argv);
    const char *name = base_name(argv[0]);
    /* A link of any name to one of the overlay's tools is that tool. */
    if (!is_own_program_name(name) && tool_named(name) == TOOL_OTHER)
        name = base_name(own_binary());
    if (tool_named(name) != TOOL_OTHER) {
        struct tool_request tool = {name, invoked_path(), .from_path_list = !strchr(argv[0], '/'),
                                    .path_is_self = true};
        return (struct request){tool, argv + 1, env_current()};
    }
    if (equal(argv[1], INTERCEPTED_OPTION) && argv[2] && argv[3])
        return intercepted_request(argv[2], argv + 3);
    if (equal(argv[1], RESTART_OPTION) && argv[2] && strchr(argv[2], '=') && argv[3] && argv[4])
        restart_with_variable(argv[2], argv[3], argv + 4);
    /* With an option, it is left to the subcommand. */
    if (equal(argv[1], "exec") && argv[2] && *argv[2] != '-')
        return exec_request(argv + 2);
    return (struct request){0};
}

void dispatch_tool_call(const char *const *argv)
{
    struct request request = request_of(argv);
    if (request.argv)
        call_run(&request);
}
