#include "base/environment.h"
#include "tool/cli.h"
#include "wrapper/entry/dispatch.h"
#include "wrapper/fast/compile_pass.h"
#include "wrapper/fast/launched_pass.h"
#include "wrapper/runner.h"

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
    dispatch_tool_call(argv);
    return equal(argv[1], COMPILE_PASS_OPTION) ? compile_pass_main(argv) : cli_main(argc, argv);
}
