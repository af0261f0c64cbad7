#include "base/environment.h"
#include "cli/activation_options.h"
#include "cli/cli.h"
#include "run/runner.h"

static int flags;

static int run_activated(const struct strings *operands)
{
    struct strings current = env_current();
    struct strings env = activated_environment(&current, (unsigned)flags | ACTIVATE_LOGGED);
    exec_or_fail(operands, &env);
}

static const struct poptOption options[] = {
    ACTIVATION_OPTIONS(flags),
    POPT_TABLEEND,
};

SUBCOMMAND(run_command) = {
    .name = "run",
    .operands = "-- COMMAND...",
    .summary = "Run a build so that its compilers and linkers go through the shim",
    .options = options,
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .takes_command = true,
    .run = run_activated,
};
