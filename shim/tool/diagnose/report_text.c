#include "tool/diagnose/report.h"

#include "config/wanted_archs.h"
#include "tool/terminal.h"

#include <stdio.h>

enum {
    LONGEST_SHOWN_COMMAND = 600,
    MOST_SHOWN_LINES = 4,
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

/* A message inside a header says little until one knows whose that is, and who included it. */
static void print_record(const struct record *record)
{
    if (!record)
        return;
    enum owner owner = record_owner(record);
    if (owner > OWNER_PROJECT) {
        const char *includer = NULL;
        for_each_string (path, text_split(record->chain.data, "\n"))
            if (owner_of(path) == OWNER_PROJECT && (!includer || is_source_name(path)))
                includer = path;
        print_wrapped("  in:      ", format("%s header%s%s", owner_descriptions[owner],
                                            includer ? ", included from " : "", includer ? includer : ""));
    }
    const struct buffer *command = record->step ? &record->step->command : &(struct buffer){0};
    int half = LONGEST_SHOWN_COMMAND / 2;
    if (command->size)
        printf("  command: %s\n", printable(command->size <= LONGEST_SHOWN_COMMAND
                                                ? command->data
                                                : format("%.*s ... %s", half, command->data,
                                                         command->data + command->size - half)));
}

static void print_rule(const struct finding *finding, const struct settings *settings)
{
    const struct rule *rule = finding->rule;
    enum readiness readiness = readiness_of(settings, rule);
    printf("rule %s\n", styled(readiness == RULE_READY ? STYLE_GREEN : STYLE_YELLOW, rule->id));
    print_field("cause:", rule->reason);
    print_field("cure:", rule->cure);
    if (finding->firing != FIRING_YES) {
        print_field("only if:", rule->diagnosis.only_if);
        print_field("if not:", rule->diagnosis.otherwise);
    }
    if (finding->firing != FIRING_UNKNOWN)
        print_field("checked:",
                    finding->firing == FIRING_YES
                        ? "It fires on this command."
                        : "It does not fire on this command, with this machine's toolchain and variables.");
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

/* Whether a cause was found in the message of ERROR or before it. */
static bool may_be_explained(const struct report *report, const struct evidence *error)
{
    for (const struct finding *finding = report->findings; finding; finding = finding->next)
        if (finding->first->position <= error->position ||
            (error->record && finding->first->record == error->record))
            return true;
    return false;
}

static bool is_shown(const struct report *report, const struct evidence *error)
{
    for (const struct finding *finding = report->findings; finding; finding = finding->next)
        if (!finding->is_alternative && finding->first->position == error->position)
            return true;
    return false;
}

static void print_error(const char *heading, const struct evidence *error)
{
    puts(heading);
    print_evidence(error, 1);
    /* CMake's first line only says where. */
    struct strings lines = text_split(
        error->record && error->record->speaker == SPEAKER_CMAKE ? error->record->text.data : NULL, "\n");
    for (size_t i = 1; i < lines.count && i <= MOST_SHOWN_LINES; i++)
        print_wrapped("    ", lines.items[i]);
    print_record(error->record);
}

static void print_findings(const struct report *report)
{
    for (const struct finding *finding = report->findings; finding; finding = finding->next) {
        if (finding != report->findings && !finding->is_alternative)
            putchar('\n');
        if (!finding->is_alternative) {
            print_evidence(finding->first, finding->lines);
            print_record(finding->first->record);
        }
        fputs(finding->is_alternative ? "  or " : "  ", stdout);
        if (finding->cause->rule)
            print_rule(finding, report->settings);
        else
            print_fault(finding->cause);
    }
}

void report_print(const struct report *report)
{
    const struct evidence *first = report->first_error, *of_build = report->first_build_error;
    /* Later errors often follow from the first one, so the known ones must not hide it. */
    bool is_unknown = first && !may_be_explained(report, first);
    if (is_unknown)
        print_error(report->findings ? "The first error is not a known one, and may have another cause:"
                                     : "No known cause was recognised. The first error is:",
                    first);
    if (is_unknown && report->findings)
        putchar('\n');
    print_findings(report);
    if (first && !is_unknown && !is_shown(report, first))
        print_error("\nThe first error is:", first);
    if (first && of_build && of_build->position != first->position && !is_shown(report, of_build))
        print_error("\nThe first error of a compiler or linker is:", of_build);
    print_advice(report);
    if (!report->findings && !report->first_error)
        puts("No known cause was recognised, and no line looks like an error.\n"
             "Compilers write errors to stderr: catch them with 2>&1, and give pip -v.");
    if (!report->findings)
        puts("`hipshim doctor` checks the toolchain itself.");
    if (report->first_error && report->failed_step && !report->advice.is_certain)
        puts("\n`hipshim diagnose --try` runs the failed command again, with one change at a time.");
}

static void print_passing_change(const struct trial_change *change)
{
    printf("\nIt passes with %s.\n", styled(STYLE_GREEN, change->title));
    print_field("risk:", change->risk);
    if (!change->config) {
        printf("Run it again like this:\n  %s\n", styled(STYLE_BOLD, "hipshim run -- YOUR COMMAND"));
        return;
    }
    puts("Paste this into a config file, such as ~/.config/hipshim/build.ini, and build with `hipshim "
         "run`:\n");
    for_each_string (line, text_split(change->config, "\n"))
        printf("    %s\n", printable(line));
}

void report_print_tries(const struct report *report)
{
    const struct try_result *bare = report->tries;
    if (bare->passes) {
        puts("It passes here as it is. So the cause is in an option that was left out, in the build's "
             "variables or\n"
             "machine, or in a file that has changed since.");
        return;
    }
    printf("As it is, it fails with: %s\n", printable(bare->error));
    if (bare->next && bare->next->error && !equal(bare->error, bare->next->error))
        printf("Under hipshim, it fails with: %s\n", printable(bare->next->error));
    bool has_passed = false;
    for (const struct try_result *each = bare->next; each; each = each->next) {
        if (each->passes)
            print_passing_change(&each->change);
        has_passed |= each->passes;
    }
    puts(has_passed ? "\nThat shows only that the command succeeds. Nothing that it built was run."
                    : "No single change makes it pass.");
}
