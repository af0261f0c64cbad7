#include "base/environment.h"
#include "base/json_text.h"
#include "base/message.h"
#include "cli/cli.h"
#include "cli/diagnose/advice.h"
#include "cli/terminal.h"
#include "config/wanted_archs.h"
#include "rules/built_in.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

enum {
    EXIT_NOTHING_RECOGNISED = 1,
    PIECE_SIZE = 64 << 10
};

static int as_json;

/* zlib passes on what is not compressed. */
static void read_source(struct diagnosis *diagnosis, const char *path)
{
    static char piece[PIECE_SIZE];
    bool is_stdin = equal(path, "-");
    const char *name = is_stdin ? "stdin" : path;
    if (is_stdin && isatty(STDIN_FILENO))
        say("paste the build's output, then press Ctrl-D; or name a file");
    gzFile file = is_stdin ? gzdopen(dup(STDIN_FILENO), "r") : gzopen(path, "re");
    int size = 0, error = Z_ERRNO;
    while (file && (size = gzread(file, piece, sizeof piece)) > 0)
        diagnosis_read(diagnosis, name, piece, (size_t)size);
    if (file)
        gzerror(file, &error);
    if (!file || size < 0)
        fail(EXIT_USAGE, "cannot read %s: %s", name,
             error == Z_ERRNO ? strerror(errno) : "damaged gzip data");
    gzclose(file);
    diagnosis_end_source(diagnosis);
}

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

static void print_rule(const struct rule *rule, const struct settings *settings)
{
    enum readiness readiness = readiness_of(settings, rule);
    print_field("cause:", rule->reason);
    print_field("cure:", rule->cure);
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

static void print_finding(const struct finding *finding, const struct settings *settings)
{
    const struct incurable *fault = finding->incurable;
    if (!finding->is_alternative)
        print_evidence(&finding->first, finding->lines);
    fputs(finding->is_alternative ? "  or " : "  ", stdout);
    if (fault) {
        printf("%s: no rule can cure this\n", styled(STYLE_RED, fault->id));
        print_field("cause:", fault->reason);
        print_field("why not:", fault->why_no_rule);
        print_field("change:", fault->change);
        print_field("see:", fault->link);
    } else {
        printf("rule %s\n",
               styled(rule_is_on(settings, finding->rule) ? STYLE_GREEN : STYLE_YELLOW, finding->rule->id));
        print_rule(finding->rule, settings);
    }
}

static void print_report(const struct finding *findings, const struct settings *settings,
                         const struct strings *env)
{
    for (const struct finding *finding = findings; finding; finding = finding->next) {
        if (finding != findings && !finding->is_alternative)
            putchar('\n');
        print_finding(finding, settings);
    }
    const char *command = advised_command(findings, settings, env);
    if (!command)
        return;
    printf("\nRun it again like this:\n  %s\n", styled(STYLE_BOLD, format("%s YOUR COMMAND", command)));
    if (settings->mode != MODE_FIX)
        printf("The mode is now %s, in which nothing is cured.\n", mode_names[settings->mode]);
    if (!wanted_archs(settings, env).ids.count && !strstr(command, "HIPSHIM_ARCH="))
        puts("This machine shows no GPU: if the build names no arch, also set HIPSHIM_ARCH to yours.");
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
    const struct rule *rule = finding->rule;
    const struct incurable *fault = finding->incurable;
    struct json_object *object = json_object_new_object();
    json_set(object, "id", json_text(rule ? rule->id : fault->id));
    json_set(object, "state", json_text(rule ? states[readiness_of(settings, rule)] : "incurable"));
    json_set(object, "reason", json_text(rule ? rule->reason : fault->reason));
    if (rule) {
        json_set(object, "cure", json_text(rule->cure));
        json_set(object, "risk", json_text(rule->risk));
        json_set(object, "needs", json_text(rule->needs));
        json_set(object, "needs_rtc", json_object_new_boolean(needs_rtc(rule)));
    } else {
        json_set(object, "why_no_rule", json_text(fault->why_no_rule));
        json_set(object, "change", json_text(fault->change));
    }
    json_set(object, "link", json_text(rule ? rule->link : fault->link));
    json_set(object, "alternative", json_object_new_boolean(finding->is_alternative));
    json_set(object, "lines", json_object_new_uint64(finding->lines));
    json_set(object, "first", evidence_object(&finding->first));
    return object;
}

static void print_json(const struct finding *findings, const struct evidence *first_error,
                       const struct settings *settings, const struct strings *env)
{
    struct json_object *report = json_object_new_object(), *causes = json_object_new_array();
    for (const struct finding *finding = findings; finding; finding = finding->next)
        json_object_array_add(causes, finding_object(finding, settings));
    json_set(report, "causes", causes);
    json_set(report, "command", json_text(advised_command(findings, settings, env)));
    json_set(report, "first_error", evidence_object(first_error));
    fputs(json_line(report).data, stdout);
}

static int diagnose(const struct strings *operands)
{
    struct strings env = env_current();
    const struct settings *settings = settings_load(&built_in_rules, &env);
    struct diagnosis *diagnosis = diagnosis_start(&settings->registry);
    for_each_string (path, *operands)
        read_source(diagnosis, path);
    if (!operands->count)
        read_source(diagnosis, "-");

    const struct finding *findings = diagnosis_findings(diagnosis);
    if (as_json)
        print_json(findings, diagnosis_first_error(diagnosis), settings, &env);
    else if (findings)
        print_report(findings, settings, &env);
    else
        print_nothing_recognised(diagnosis_first_error(diagnosis));
    return findings ? EXIT_SUCCESS : EXIT_NOTHING_RECOGNISED;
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
