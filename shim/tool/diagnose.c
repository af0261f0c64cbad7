#include "base/environment.h"
#include "base/json_text.h"
#include "config/wanted_archs.h"
#include "rules/built_in.h"
#include "tool/cli.h"
#include "tool/diagnose/advice.h"
#include "tool/diagnose/log_file.h"
#include "tool/terminal.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    EXIT_NOTHING_RECOGNISED = 1
};

static int as_json;

struct report {
    const struct settings *settings;
    struct strings env;
    const struct finding *findings;
    const struct evidence *first_error, *sign_of_shim;
    struct advice advice;
};

static void print_evidence(const struct evidence *evidence, size_t lines)
{
    printf("%s %s%s\n", styled(STYLE_DIM, format("%s:%zu:", evidence->source, evidence->line)),
           printable(evidence->text), lines > 1 ? styled(STYLE_DIM, format("  (in %zu lines)", lines)) : "");
}

static void print_field(const char *label, const char *text)
{
    if (text)
        print_wrapped(format("    %-9s", label), text);
}

static void print_rule(const struct cause *cause, const struct settings *settings)
{
    const struct rule *rule = cause->rule;
    enum readiness readiness = readiness_of(settings, rule);
    printf("rule %s\n", styled(readiness == RULE_READY ? STYLE_GREEN : STYLE_YELLOW, rule->id));
    print_field("cause:", rule->reason);
    print_field("cure:", rule->cure);
    print_field("only if:", rule->diagnosis.only_if);
    print_field("if not:", rule->diagnosis.otherwise);
    print_field("needs:", rule->needs);
    if (readiness == RULE_OPT_IN)
        print_field("needs:", format("HIPSHIM_ENABLE=%s, because the rule is opt-in.", rule->id));
    if (readiness == RULE_SWITCHED_OFF)
        print_field("needs:",
                    "Your settings have this rule switched off; take it off the list of disabled rules.");
    if (needs_rtc(rule))
        print_field("needs:", "--rtc, because hipRTC compiles inside the program.");
    if (readiness == RULE_OPT_IN)
        print_field("risk:", rule->risk);
    print_field("see:", rule->link);
}

static void print_fault(const struct cause *fault)
{
    printf("%s: no rule can cure this\n", styled(STYLE_RED, fault->id));
    print_field("cause:", fault->reason);
    print_field("why not:", fault->why_no_rule);
    print_field("change:", fault->change);
    print_field("see:", fault->link);
}

static void print_advice(const struct report *report)
{
    const struct settings *settings = report->settings;
    const char *command = report->advice.command;
    if (report->advice.was_followed) {
        puts("\nThis build already ran under hipshim, and no rule cured it:");
        print_evidence(report->sign_of_shim, 1);
        puts("`hipshim log` shows what was changed, and `hipshim explain -- COMMAND` whether a rule fires "
             "for the\n"
             "command that failed.");
    }
    if (!command)
        return;
    printf("\n%s:\n  %s\n",
           report->sign_of_shim        ? "This build already ran under hipshim, but the rule also needs this"
           : report->advice.is_certain ? "Run it again like this"
                                       : "If a rule's condition holds, run it again like this",
           styled(STYLE_BOLD, format("%s YOUR COMMAND", command)));
    if (settings->mode != MODE_FIX)
        printf("The mode is now %s, in which nothing is cured.\n", mode_names[settings->mode]);
    if (!wanted_archs(settings, &report->env).ids.count && !strstr(command, "HIPSHIM_ARCH="))
        puts("This machine shows no GPU: if the build names no arch, also set HIPSHIM_ARCH to yours.");
}

/* Later errors often follow from the first one, so it must not be hidden by the known ones. */
static bool is_first_error_unexplained(const struct report *report)
{
    for (const struct finding *finding = report->findings; finding; finding = finding->next)
        if (!report->first_error || finding->first->position <= report->first_error->position + NEAR_LINES)
            return false;
    return true;
}

static void print_findings(const struct report *report)
{
    for (const struct finding *finding = report->findings; finding; finding = finding->next) {
        if (finding != report->findings && !finding->is_alternative)
            putchar('\n');
        if (!finding->is_alternative)
            print_evidence(finding->first, finding->lines);
        fputs(finding->is_alternative ? "  or " : "  ", stdout);
        if (finding->cause->rule)
            print_rule(finding->cause, report->settings);
        else
            print_fault(finding->cause);
    }
    if (is_first_error_unexplained(report)) {
        puts("\nThe first error comes earlier, and may have another cause:");
        print_evidence(report->first_error, 1);
    }
    print_advice(report);
}

static void print_nothing_recognised(const struct evidence *first_error)
{
    if (first_error) {
        puts("No known cause was recognised. The first error is:");
        print_evidence(first_error, 1);
    } else {
        puts("No known cause was recognised, and no line looks like an error.\n"
             "Compilers write errors to stderr: catch them with 2>&1, and give pip -v.");
    }
    puts("`hipshim doctor` checks the toolchain itself.");
}

static struct json_object *evidence_object(const struct evidence *evidence)
{
    if (!evidence)
        return NULL;
    struct json_object *object = json_object_new_object();
    json_set(object, "file", json_text(evidence->source));
    json_set(object, "line", json_object_new_uint64(evidence->line));
    json_set(object, "text", json_text(evidence->text));
    return object;
}

static struct json_object *finding_object(const struct finding *finding, const struct settings *settings)
{
    static const char *const states[] = {
        [RULE_READY] = "on", [RULE_OPT_IN] = "opt-in", [RULE_SWITCHED_OFF] = "off"};
    const struct cause *cause = finding->cause;
    const struct rule *rule = cause->rule;
    struct json_object *object = json_object_new_object();
    json_set(object, "id", json_text(cause->id));
    json_set(object, "state", json_text(rule ? states[readiness_of(settings, rule)] : "incurable"));
    json_set(object, "reason", json_text(rule ? rule->reason : cause->reason));
    if (rule) {
        json_set(object, "cure", json_text(rule->cure));
        json_set(object, "risk", json_text(rule->risk));
        json_set(object, "needs", json_text(rule->needs));
        json_set(object, "needs_rtc", json_object_new_boolean(needs_rtc(rule)));
        json_set(object, "only_if", json_text(rule->diagnosis.only_if));
        json_set(object, "otherwise", json_text(rule->diagnosis.otherwise));
    } else {
        json_set(object, "why_no_rule",
                 json_text(cause->why_no_rule ? cause->why_no_rule : "No change to a command cures this."));
        json_set(object, "change", json_text(cause->change));
    }
    json_set(object, "link", json_text(rule ? rule->link : cause->link));
    json_set(object, "alternative", json_object_new_boolean(finding->is_alternative));
    json_set(object, "lines", json_object_new_uint64(finding->lines));
    json_set(object, "first", evidence_object(finding->first));
    return object;
}

static void print_json(const struct report *report)
{
    struct json_object *object = json_object_new_object(), *causes = json_object_new_array();
    for (const struct finding *finding = report->findings; finding; finding = finding->next)
        json_object_array_add(causes, finding_object(finding, report->settings));
    json_set(object, "causes", causes);
    json_set(object, "command", json_text(report->advice.command));
    json_set(object, "certain", json_object_new_boolean(report->advice.is_certain));
    json_set(object, "first_error", evidence_object(report->first_error));
    json_set(object, "under_hipshim", evidence_object(report->sign_of_shim));
    fputs(json_line(object).data, stdout);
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

    report.findings = diagnosis_findings(diagnosis);
    report.first_error = diagnosis_first_error(diagnosis);
    report.sign_of_shim = diagnosis_sign_of_shim(diagnosis);
    report.advice = advice_for(report.findings, report.sign_of_shim, report.settings, &report.env);
    if (as_json)
        print_json(&report);
    else if (report.findings)
        print_findings(&report);
    else
        print_nothing_recognised(report.first_error);
    return report.findings ? EXIT_SUCCESS : EXIT_NOTHING_RECOGNISED;
}

static const struct poptOption options[] = {
    {"json", 0, POPT_ARG_NONE, &as_json, 0, "print JSON", NULL},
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
