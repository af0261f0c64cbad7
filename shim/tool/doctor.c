#include "base/json_text.h"
#include "tool/cli.h"
#include "tool/doctor/checkup.h"
#include "tool/progress.h"
#include "tool/terminal.h"

#include <stdio.h>

enum {
    REPORT_VERSION = 1,
    EXIT_BUILDS_FAIL = 1,
};

static int as_json, checks_cuda;

static void print_heading(const char *text)
{
    printf("%s\n", styled(STYLE_BOLD, text));
}

static void print_row(const char *label, const char *text)
{
    printf("  %-20s %s\n", printable(label), text);
}

static void print_components(const struct checkup *checkup)
{
    print_heading("Toolchain");
    for (const struct component *part = checkup->components; part; part = part->next)
        print_row(part->name,
                  !part->path ? styled(STYLE_DIM, "not found")
                              : printable(format("%-16s %s%s", part->version ? part->version : "-",
                                                 part->path, part->note ? format(" (%s)", part->note) : "")));
}

static void print_trials(const struct checkup *checkup)
{
    const char *source = checkup->wanted.source;
    print_heading(source ? format("Archs, from %s", source) : "Archs: none is set");
    for (const struct trial *trial = checkup->trials; trial; trial = trial->next)
        print_row(trial->arch, trial->verified ? styled(STYLE_GREEN, "compiles and links")
                               : trial->linked ? styled(STYLE_RED, "links, but would not run")
                                               : styled(STYLE_RED, trial->compiled ? "does not link"
                                                                                   : "does not compile"));
    if (!checkup->trials)
        for_each_string (arch, checkup->wanted.ids)
            print_row(arch, styled(STYLE_DIM, "not tried"));
}

static void print_needs(const struct checkup *checkup)
{
    print_heading("Rules that this toolchain needs");
    for (const struct need *need = checkup->needs; need; need = need->next)
        print_row(
            need->rule->id,
            format("for %s%s", need->occasion,
                   rule_is_on(checkup->settings, need->rule) ? "" : styled(STYLE_YELLOW, " (switched off)")));
    if (!checkup->needs)
        printf("  %s\n", checkup->trials ? "none" : styled(STYLE_DIM, "not tried"));
}

static void print_clients(const struct checkup *checkup)
{
    print_heading("Who reaches the shim in this environment");
    for (const struct client *client = checkup->clients; client; client = client->next)
        print_row(client->name,
                  format("%s  %s",
                         client->reaches_shim ? styled(STYLE_GREEN, "yes") : styled(STYLE_YELLOW, "no "),
                         client->tool ? printable(client->tool) : "it finds no tool"));
    if (checkup->attached_root)
        print_row("attached", printable(checkup->attached_root));
    print_row("hipRTC", checkup->preloads_rtc ? styled(STYLE_GREEN, "yes") : "no   only with --rtc");
}

static const char *verdict(const struct checkup *checkup)
{
    if (checkup_has_error(checkup))
        return styled(STYLE_RED, "Builds would fail.");
    for (const struct client *client = checkup->clients; client; client = client->next)
        if (client->tool && !client->reaches_shim)
            return styled(STYLE_YELLOW,
                          "The toolchain works, but in this environment some builds miss the shim.");
    return styled(STYLE_GREEN, "Builds through the shim work.");
}

static void print_problems(const struct checkup *checkup)
{
    for (const struct problem *problem = checkup->problems; problem; problem = problem->next) {
        printf("%s %s\n", problem->is_error ? styled(STYLE_RED, "error:") : styled(STYLE_YELLOW, "warning:"),
               printable(problem->text));
        printf("  fix: %s\n\n", styled(STYLE_BOLD, problem->fix));
    }
    puts(verdict(checkup));
}

static void print_report(const struct checkup *checkup)
{
    static void (*const sections[])(const struct checkup *) = {print_components, print_trials, print_needs,
                                                               print_clients};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        sections[i](checkup);
        putchar('\n');
    }
    print_problems(checkup);
}

static struct json_object *add_item(struct json_object *list)
{
    struct json_object *item = json_object_new_object();
    json_object_array_add(list, item);
    return item;
}

static struct json_object *components_json(const struct checkup *checkup)
{
    struct json_object *parts = json_object_new_object();
    for (const struct component *part = checkup->components; part; part = part->next) {
        struct json_object *item = json_object_new_object();
        json_set(item, "version", json_text(part->version));
        json_set(item, "path", json_text(part->path));
        json_set(item, "note", json_text(part->note));
        json_set(parts, part->id, item);
    }
    return parts;
}

static struct json_object *trials_json(const struct checkup *checkup)
{
    struct json_object *list = json_object_new_array();
    for (const struct trial *trial = checkup->trials; trial; trial = trial->next) {
        struct json_object *item = add_item(list);
        json_set(item, "arch", json_text(trial->arch));
        json_set(item, "compiled", json_object_new_boolean(trial->compiled));
        json_set(item, "linked", json_object_new_boolean(trial->linked));
        json_set(item, "verified", json_object_new_boolean(trial->verified));
    }
    return list;
}

static struct json_object *needs_json(const struct checkup *checkup)
{
    struct json_object *list = json_object_new_array();
    for (const struct need *need = checkup->needs; need; need = need->next) {
        struct json_object *item = add_item(list);
        json_set(item, "id", json_text(need->rule->id));
        json_set(item, "for", json_text(need->occasion));
        json_set(item, "reason", json_text(need->reason));
        json_set(item, "on", json_object_new_boolean(rule_is_on(checkup->settings, need->rule)));
    }
    return list;
}

static struct json_object *clients_json(const struct checkup *checkup)
{
    struct json_object *list = json_object_new_array();
    for (const struct client *client = checkup->clients; client; client = client->next) {
        struct json_object *item = add_item(list);
        json_set(item, "name", json_text(client->name));
        json_set(item, "reaches_shim", json_object_new_boolean(client->reaches_shim));
        json_set(item, "tool", json_text(client->tool));
    }
    return list;
}

static struct json_object *problems_json(const struct checkup *checkup)
{
    struct json_object *list = json_object_new_array();
    for (const struct problem *problem = checkup->problems; problem; problem = problem->next) {
        struct json_object *item = add_item(list);
        json_set(item, "severity", json_text(problem->is_error ? "error" : "warning"));
        json_set(item, "message", json_text(problem->text));
        json_set(item, "mend", json_text(problem->fix));
    }
    return list;
}

static void print_json(const struct checkup *checkup)
{
    struct json_object *report = json_object_new_object();
    json_set(report, "version", json_object_new_int(REPORT_VERSION));
    json_set(report, "ok", json_object_new_boolean(!checkup_has_error(checkup)));
    json_set(report, "toolchain", components_json(checkup));
    json_set(report, "archs", json_texts(strings_of(checkup->wanted.ids.items).items));
    json_set(report, "arch_source", json_text(checkup->wanted.source));
    json_set(report, "trials", trials_json(checkup));
    json_set(report, "rules", needs_json(checkup));
    json_set(report, "clients", clients_json(checkup));
    json_set(report, "attached_root", json_text(checkup->attached_root));
    json_set(report, "rtc_preloaded", json_object_new_boolean(checkup->preloads_rtc));
    json_set(report, "problems", problems_json(checkup));
    fputs(json_line(report).data, stdout);
}

static int doctor(const struct strings *operands)
{
    (void)operands;
    const struct checkup *checkup = checkup_run(checks_cuda, progress_show);
    progress_clear();
    (as_json ? print_json : print_report)(checkup);
    return checkup_has_error(checkup) ? EXIT_BUILDS_FAIL : 0;
}

static const struct poptOption options[] = {
    {"cuda", 0, POPT_ARG_NONE, &checks_cuda, 0, "also build a CUDA program as `hipshim run --cuda` would",
     NULL},
    {"json", 0, POPT_ARG_NONE, &as_json, 0, "print the report as JSON", NULL},
    POPT_TABLEEND,
};

SUBCOMMAND(doctor_command) = {
    .name = "doctor",
    .operands = "",
    .summary = "Check that this toolchain builds for your GPUs, and who reaches the shim",
    .options = options,
    .run = doctor,
};
