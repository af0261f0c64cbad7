#include "inspect/sources/host_code.h"

#include "base/process.h"
#include "inspect/sources/front_end.h"
#include "toolchain/query.h"
#include "toolchain/toolchain.h"

/* A source that includes PyTorch's headers takes half a minute on an idle machine. */
enum {
    HOST_PASS_SECONDS = 1200
};

/* The unoptimized IR of the host pass, or NULL. */
static const char *host_code(struct command *cmd, const char *flag, const char *choice)
{
    struct strings argv = strings_of(ARGS(cmd->real));
    strings_append(&argv, command_argv(command_without_outputs(cmd)).items);
    strings_append(&argv,
                   ARGS(flag, choice, "-c", "-fsyntax-only", "--cuda-host-only", "-w", "-g0", "-cuid=0",
                        "-Xclang", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-Xclang", "-o-"));
    struct strings env = probe_environment(cmd);
    struct process_result result = process_run(&argv, &env, HOST_PASS_SECONDS);
    /* hipcc may print its command first. */
    return result.status == 0 && !result.unknown ? strstr(result.out.data, "; ModuleID") : NULL;
}

bool host_code_differs(struct command *cmd, const char *flag, const char *one, const char *other)
{
    const char *first = host_code(cmd, flag, one), *second = first ? host_code(cmd, flag, other) : NULL;
    return second && !equal(first, second);
}
