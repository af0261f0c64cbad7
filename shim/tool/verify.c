#include "base/json_text.h"
#include "base/message.h"
#include "command/target_id.h"
#include "config/wanted_archs.h"
#include "tool/cli.h"
#include "tool/progress.h"
#include "tool/terminal.h"
#include "tool/verify/survey.h"
#include "tool/verify/verdict.h"

#include <stdio.h>

enum {
    REPORT_VERSION = 1,
    /* Progress is shown for every so many files, and for each that is large. */
    PROGRESS_FILES = 64,
    PROGRESS_SIZE = 16 << 20,
};

static const char *const outcome_names[] = {"good", "lacking", "unreadable"};
static const char *const fault_names[] = {
    [FAULT_UNDEFINED_SYMBOL] = "undefined-symbol",
    [FAULT_ABI_CONSTANT] = "abi-constant",
    [FAULT_WRONG_TARGET] = "wrong-target",
    [FAULT_EMPTY_ENTRY] = "empty-entry",
    [FAULT_NOT_LINKED] = "not-linked",
    [FAULT_MISSING_KERNEL] = "missing-kernel",
    [FAULT_MISSING_KPACK] = "missing-kpack",
    [FAULT_OVERLAY_PATH] = "overlay-path",
};

static int as_json;
static const char **arch_lists;

static const char *required_arch(const char *text)
{
    struct target_id id;
    if (!target_id_parse(text, &id))
        fail(EXIT_USAGE, "--arch: '%s' is not a target id; did you mean '%s'?", text,
             target_id_nearest(text));
    const struct processor *known = processor_named(id.processor);
    if (known && ((id.xnack && !known->has_xnack) || (id.sramecc && !known->has_sramecc)))
        fail(EXIT_USAGE, "--arch: %s has no such feature as '%s' names", id.processor, text);
    return target_id_text(&id);
}

static struct strings asked_archs(void)
{
    struct strings archs = strings_of(NULL);
    for_each_string (list, strings_of(arch_lists)) {
        struct strings items = target_families_expand(text_split(list, LIST_SEPARATORS));
        /* An unset variable must not turn the check into a listing that exits 0. */
        if (!items.count)
            fail(EXIT_USAGE, "--arch: the list is empty");
        for_each_string (item, items) {
            struct strings ids = target_is_placeholder(item)
                                     ? gpus_present()
                                     : strings_of((const char *[]){required_arch(item), NULL});
            if (!ids.count)
                fail(EXIT_USAGE, "--arch: '%s' means this machine's GPUs, and it has none", item);
            for_each_string (id, ids)
                if (!strings_has(&archs, id))
                    strings_add(&archs, id);
        }
    }
    return archs;
}

static void show_progress(const struct survey *survey, const char *name, size_t size)
{
    if (survey->file_count % PROGRESS_FILES == 0 || size >= PROGRESS_SIZE)
        progress_show(format("%zu files: %s", survey->file_count, name));
}

static const char *contents_text(const struct product *product)
{
    struct strings parts = {0};
    for (const struct target_count *count = product_targets(product); count; count = count->hh.next)
        strings_add(&parts, count->bundles == product->bundle_count
                                ? count->target
                                : format("%s (%zu of %zu bundles)", count->target, count->bundles,
                                         product->bundle_count));
    if (!parts.count)
        return "no device code";
    return format("%s%s", strings_join(&parts, ", "), product->has_relocatable_code ? " [relocatable]" : "");
}

static void print_verdict(const struct verdict *verdict, const struct strings *archs)
{
    const struct product *product = verdict->product;
    if (product->unreadable) {
        fflush(stdout);
        say("cannot read %s: %s", product->name, product->unreadable);
        return;
    }
    if (archs->count)
        printf("%s  ", verdict->outcome ? styled(STYLE_RED, "FAIL") : styled(STYLE_GREEN, "ok  "));
    printf("%s: %s\n", styled(STYLE_BOLD, product->name), printable(contents_text(product)));
    for (const struct lack *lack = verdict->lacks; lack; lack = lack->next)
        printf("      %s\n", styled(STYLE_RED, lack_text(lack, product)));
    for (const struct fault *fault = product->faults; fault; fault = fault->next)
        printf("      %s\n", fault_counts(fault, archs)
                                 ? styled(STYLE_RED, fault_text(fault))
                                 : styled(STYLE_YELLOW, format("%s (not asked for)", fault_text(fault))));
    if (product->faults_left_out)
        printf("      and %zu more\n", product->faults_left_out);
}

static void print_report(const struct verdict *verdicts, const struct strings *archs)
{
    size_t counts[COUNT_OF(outcome_names)] = {0};
    for (const struct verdict *verdict = verdicts; verdict; verdict = verdict->next) {
        print_verdict(verdict, archs);
        counts[verdict->outcome]++;
    }
    if (archs->count && verdicts && verdicts->next)
        printf("For %s: %zu good, %zu lacking, %zu unreadable\n", strings_join(archs, ", "),
               counts[OUTCOME_GOOD], counts[OUTCOME_LACKING], counts[OUTCOME_UNREADABLE]);
}

static struct json_object *targets_json(const struct product *product)
{
    struct json_object *list = json_object_new_array();
    for (const struct target_count *count = product_targets(product); count; count = count->hh.next) {
        struct json_object *item = json_object_new_object();
        json_set(item, "id", json_text(count->target));
        json_set(item, "bundles", json_object_new_uint64(count->bundles));
        json_object_array_add(list, item);
    }
    return list;
}

static struct json_object *lacks_json(const struct verdict *verdict)
{
    struct json_object *list = json_object_new_array();
    for (const struct lack *lack = verdict->lacks; lack; lack = lack->next) {
        struct json_object *item = json_object_new_object();
        json_set(item, "arch", json_text(lack->arch));
        json_set(item, "bundles", json_object_new_uint64(lack->bundles));
        json_set(item, "member", json_text(lack->first_member));
        json_set(item, "message", json_text(lack_text(lack, verdict->product)));
        json_object_array_add(list, item);
    }
    return list;
}

static struct json_object *faults_json(const struct product *product, const struct strings *archs)
{
    struct json_object *list = json_object_new_array();
    for (const struct fault *fault = product->faults; fault; fault = fault->next) {
        struct json_object *item = json_object_new_object();
        json_set(item, "kind", json_text(fault_names[fault->kind]));
        json_set(item, "target", json_text(fault->target));
        json_set(item, "symbol", json_text(fault->symbol));
        json_set(item, "member", json_text(fault->member));
        json_set(item, "message", json_text(fault->text));
        json_set(item, "counts", json_object_new_boolean(fault_counts(fault, archs)));
        json_object_array_add(list, item);
    }
    return list;
}

static void print_json(const struct verdict *verdicts, const struct strings *archs, enum outcome outcome)
{
    struct json_object *report = json_object_new_object(), *files = json_object_new_array();
    json_set(report, "version", json_object_new_int(REPORT_VERSION));
    json_set(report, "status", json_text(outcome_names[outcome]));
    json_set(report, "archs", json_texts(archs->items));
    json_set(report, "files", files);
    for (const struct verdict *verdict = verdicts; verdict; verdict = verdict->next) {
        const struct product *product = verdict->product;
        struct json_object *file = json_object_new_object();
        json_set(file, "path", json_text(product->name));
        json_set(file, "status", json_text(outcome_names[verdict->outcome]));
        json_set(file, "error", json_text(product->unreadable));
        json_set(file, "bundles", json_object_new_uint64(product->bundle_count));
        json_set(file, "kernels", json_object_new_uint64(product->kernel_count));
        json_set(file, "relocatable", json_object_new_boolean(product->has_relocatable_code));
        json_set(file, "targets", targets_json(product));
        json_set(file, "missing", lacks_json(verdict));
        json_set(file, "faults", faults_json(product, archs));
        json_object_array_add(files, file);
    }
    fputs(json_line(report).data, stdout);
}

static int verify(const struct strings *operands)
{
    struct strings archs = asked_archs();
    struct survey survey = {.before_file = show_progress};
    survey_paths(&survey, operands);
    progress_clear();

    const struct verdict *verdicts = verdicts_for(survey.products, &archs);
    enum outcome outcome = worst_outcome(verdicts);
    if (as_json)
        print_json(verdicts, &archs, outcome);
    else
        print_report(verdicts, &archs);
    return (int)outcome;
}

static const struct poptOption options[] = {
    {"arch", 0, POPT_ARG_ARGV, &arch_lists, 0, "the GPUs that must be served; without it, list what is there",
     "LIST"},
    {"json", 0, POPT_ARG_NONE, &as_json, 0, "print the report as JSON", NULL},
    POPT_TABLEEND,
};

SUBCOMMAND(verify_command) = {
    .name = "verify",
    .operands = "FILE...",
    .summary = "Check that built files, wheels or folders hold loadable code for your GPUs",
    .options = options,
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = verify,
};
