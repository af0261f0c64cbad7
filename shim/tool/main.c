#include "base/environment.h"
#include "base/files.h"
#include "store/attached.h"
#include "store/install.h"
#include "tool/cli.h"
#include "wrapper/call.h"
#include "wrapper/entry/attach_call.h"
#include "wrapper/fast/compile_pass.h"
#include "wrapper/fast/launched_pass.h"

static int compile_pass_main(const char *const *argv)
{
    struct strings words = strings_of(argv), env = env_current();
    return compile_pass(&words, &env);
}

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
        return equal(argv[1], COMPILE_PASS_OPTION) ? compile_pass_main(argv) : cli_main(argc, argv);
    struct tool_request request = {name, invoked_path(), .from_path_list = !strchr(argv[0], '/'),
                                   .path_is_self = true};
    call_run(&request, argv + 1);
}
