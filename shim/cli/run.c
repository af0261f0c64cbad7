#include "base/environment.h"
#include "cli/cli.h"
#include "reach/activation.h"
#include "run/call.h"

static int with_rtc;

static int run_activated(const struct strings *operands)
{
    struct strings env = env_current();
    for_each_string (entry, activation_variables(&env, with_rtc))
        env_set(&env, text_copy(entry, strcspn(entry, "=")), strchr(entry, '=') + 1);
    exec_or_fail(operands, &env);
}

static const struct poptOption options[] = {
    {"rtc", 0, POPT_ARG_NONE, &with_rtc, 0, "also cure hipRTC's run-time compiles", NULL},
    POPT_TABLEEND,
};

SUBCOMMAND(run_command) = {
    .name = "run",
    .operands = "-- COMMAND...",
    .summary = "Run a build with the settings that `hipshim env` prints",
    .options = options,
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .takes_command = true,
    .run = run_activated,
};
