#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "inspect/probes.h"
#include "rules/built_in.h"
#include "store/install.h"
#include "tool/activation_options.h"
#include "tool/cli.h"
#include "tool/verify/survey.h"
#include "tool/verify/verdict.h"
#include "toolchain/enumerator.h"
#include "toolchain/rocm.h"
#include "wrapper/build_check.h"
#include "wrapper/request.h"
#include "wrapper/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static int flags, checks;

/* The build may continue as another user, who has to be able to append. Nobody else can list the folder. */
static const char *make_notes_file(const char *dir)
{
    char *file = path_join(dir, "notes-XXXXXX");
    int fd = mkostemp(file, O_CLOEXEC);
    bool is_made = fd >= 0 && fchmod(fd, 0622) == 0 && close(fd) == 0 && chmod(dir, 0711) == 0;
    return is_made ? file : NULL;
}

static void check_kernels(struct build_verdict *verdict, const struct strings *wanted)
{
    struct survey survey = {0};
    survey_paths(&survey, &verdict->products);
    for (const struct product *product = survey.products; product; product = product->next)
        for (const struct fault *fault = product->faults; fault; fault = fault->next)
            if (fault->kind == FAULT_MISSING_KERNEL && fault_counts(fault, wanted)) {
                verdict->is_good = false;
                verdict->summary = format("%s: %s", product->name, fault_text(fault));
                return;
            }
}

static int run_and_check(const struct strings *command, struct strings *env)
{
    if (shim_is_turned_off(env))
        fail(EXIT_USAGE, "--check cannot see the build while HIPSHIM_MODE is off; use audit");
    struct wanted_archs wanted = rocm_wanted_archs(rocm_root(env), settings_load(&built_in_rules, env), env);
    struct timespec start;
    clock_gettime(CLOCK_REALTIME_COARSE, &start);
    const char *dir = runner_make_temp_dir(env, "hipshim-check"), *notes = dir ? make_notes_file(dir) : NULL;
    if (!notes)
        fail(EXIT_USAGE, "--check needs a temporary file: %s", strerror(errno));
    env_set(env, CHECK_VARIABLE, absolute_path(notes));
    struct process_result result = runner_run(CHILD_DIRECT, command, env);
    struct build_verdict verdict = build_check_judge(notes, start, &wanted.ids);
    runner_remove_temp_dir(dir);
    if (result.status != 0) {
        say("check failed: the build ended with status %d", result.status);
        runner_exit_like(&result);
    }
    if (verdict.is_good)
        check_kernels(&verdict, &wanted.ids);
    say("check %s: %s", verdict.is_good ? "passed" : "failed", verdict.summary);
    return verdict.is_good ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_activated(const struct strings *operands)
{
    struct strings current = env_current();
    struct strings env = activated_environment(&current, (unsigned)flags | ACTIVATE_LOGGED);
    if (tool_named(base_name(operands->items[0])) == TOOL_OTHER)
        mark_stderr_of_whole_build();
    if (checks)
        return run_and_check(operands, &env);
    exec_or_fail(operands, &env);
}

static const struct poptOption options[] = {
    ACTIVATION_OPTIONS(flags),
    {"check", 0, POPT_ARG_NONE, &checks, 0,
     "fail unless the build compiles and links device code for every wanted arch", NULL},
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
