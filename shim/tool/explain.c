#include "base/files.h"
#include "config/settings.h"
#include "engine/record.h"
#include "tool/cli.h"
#include "tool/record_view.h"
#include "wrapper/call.h"
#include "wrapper/fast/cc1.h"
#include "wrapper/fast/fast.h"

#include <stdio.h>

static int as_json;

static const char *outcome_of(const struct command *cmd)
{
    if (cmd->settings->mode == MODE_OFF)
        return "No change: the shim is off.";
    if (cmd->opaque)
        return "No change: an option lacks its value, or a response file cannot be read.";
    if (cmd->outline.stage == STAGE_PROBE)
        return "No change: the command builds nothing.";
    if (!cmd->changes && cmd->unknowns->count)
        return "No change, but a query to the toolchain got no result, which fails in strict mode.";
    if (!cmd->changes)
        return "No change: no rule fires.";
    if (cmd->settings->mode == MODE_AUDIT)
        return "In audit mode these changes are logged, not made.";
    return cmd->settings->mode == MODE_STRICT ? "In strict mode this command fails instead." : NULL;
}

static void print_retries(const struct command *cmd)
{
    printf("If it fails, these rules may %s: %s\n",
           cmd->settings->mode == MODE_FIX ? "retry it" : "report a cure",
           printable(strings_join(&cmd->retries, ", ")));
}

static void print_jobs(const struct driver_job *job)
{
    if (job)
        puts("Fast mode runs these jobs; --json shows their arguments:");
    for (; job; job = job->next) {
        const char *cpu = cc1_value(&job->argv, "-target-cpu");
        printf("  %zu. %s%s", job->index + 1, printable(base_name(job->argv.items[0])),
               cpu ? printable(format(" for %s", cpu)) : "");
        const char *separator = ", after ";
        for (size_t i = 0; i < job->index; i++)
            if (job->needs[i]) {
                printf("%s%zu", separator, i + 1);
                separator = ", ";
            }
        putchar('\n');
    }
}

static int explain(const struct strings *operands)
{
    struct request request = request_as_typed(operands->items);
    struct plan *plan = call_plan(&request, NULL);
    const struct command *cmd = plan->cmd;
    command_print_warnings(cmd, NULL);
    const char *obstacle = fast_applies(plan) && !plan->refusal ? fast_explain(plan) : NULL;
    struct buffer line = record_line(plan);
    if (as_json) {
        fputs(line.data, stdout);
        return 0;
    }
    struct json_object *record = json_tokener_parse(line.data);
    if (cmd->changes)
        puts("Changes:");
    print_changes(record);
    if (outcome_of(cmd))
        puts(outcome_of(cmd));
    printf("%s runs %s\n", printable(cmd->name), printable(plan_real_tool(plan)));
    print_commands(record);
    json_object_put(record);
    if (obstacle)
        printf("Fast mode leaves it to the compiler: %s.\n", printable(obstacle));
    print_jobs(plan->jobs);
    if (plan->try_number)
        print_retries(cmd);
    return 0;
}

static const struct poptOption options[] = {
    {"json", 0, POPT_ARG_NONE, &as_json, 0, "print the record that the log would get", NULL},
    POPT_TABLEEND,
};

SUBCOMMAND(explain_command) = {
    .name = "explain",
    .operands = "-- TOOL ARG...",
    .summary = "Show what would be changed in a command, and why, without running it",
    .options = options,
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .takes_command = true,
    .run = explain,
};
