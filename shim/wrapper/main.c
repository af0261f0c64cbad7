#include "base/environment.h"
#include "store/install.h"
#include "wrapper/entry/dispatch.h"
#include "wrapper/runner.h"

int main(int argc, const char **argv)
{
    if (argc < 1)
        return 1;
    install_is_wrapper();
    process_runner = runner_ask;
    dispatch_tool_call(argv);
    /* An overlay also has the wrapper under the name hipshim. */
    struct strings env = env_current();
    exec_file_or_fail(installed_path(TOOL_PROGRAM), argv, &env);
}
