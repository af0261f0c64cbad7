#include "base/environment.h"
#include "base/message.h"
#include "rules/built_in.h"
#include "tool/cli.h"
#include "tool/diagnose/firing.h"
#include "tool/diagnose/log_file.h"
#include "tool/diagnose/report.h"

#include <stdlib.h>

enum {
    EXIT_NOTHING_FOUND = 1
};

static int as_json, wants_tries;

/* Whether any try passes. */
static bool try_changes(struct report *report)
{
    struct local_command local = local_command_begin(report->failed_step, report->settings, &report->env);
    if (local.refusal)
        fail(EXIT_USAGE, "cannot try the failed command: %s", local.refusal);
    const struct try_result *result = report->tries = run_tries(&local);
    local_command_end(&local);
    while (result && !result->passes)
        result = result->next;
    return result;
}

static int diagnose(const struct strings *operands)
{
    struct report report = {.env = env_current()};
    report.settings = settings_load(&built_in_rules, &report.env);
    struct diagnosis *diagnosis = diagnosis_start(&report.settings->registry);
    for_each_string (path, *operands)
        read_log_file(diagnosis, path);
    if (!operands->count)
        read_log_file(diagnosis, "-");

    struct finding *findings = diagnosis_findings(diagnosis);
    check_firing(findings, report.settings, &report.env);
    report.findings = findings;
    report.first_error = diagnosis_first_error(diagnosis);
    report.first_build_error = diagnosis_first_build_error(diagnosis);
    report.failed_step = diagnosis_failed_step(diagnosis);
    report.sign_of_shim = diagnosis_sign_of_shim(diagnosis);
    report.advice = advice_for(report.findings, report.sign_of_shim, report.settings, &report.env);
    bool has_result = wants_tries ? try_changes(&report) : findings != NULL;
    (as_json ? report_print_json : wants_tries ? report_print_tries : report_print)(&report);
    return has_result ? EXIT_SUCCESS : EXIT_NOTHING_FOUND;
}

static const struct poptOption options[] = {
    {"json", 0, POPT_ARG_NONE, &as_json, 0, "print JSON", NULL},
    {"try", 0, POPT_ARG_NONE, &wants_tries, 0, "run the failed command again, with one change at a time",
     NULL},
    POPT_TABLEEND,
};

SUBCOMMAND(diagnose_command) = {
    .name = "diagnose",
    .operands = "[FILE...]",
    .summary = "Read a failed build's output, and name each cause and its cure",
    .options = options,
    .most_operands = ANY_NUMBER,
    .run = diagnose,
};
