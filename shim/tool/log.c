#include "engine/log.h"
#include "base/environment.h"
#include "base/hashtable.h"
#include "base/message.h"
#include "config/settings.h"
#include "rules/built_in.h"
#include "tool/cli.h"
#include "tool/log_overview.h"
#include "tool/readers/log_line.h"
#include "tool/record_view.h"
#include "tool/terminal.h"
#include "tool/time_argument.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int as_json, as_summary, in_full;
static const char **rule_lists;
static char *since_text, *until_text, *wanted_text;

/* Allocated with malloc, because memory from alloc() is released after each record. */
struct tally {
    struct tally *next;
    size_t calls, changes;
    char rule[];
};

struct reading {
    struct strings rules;
    time_t since, until;
    struct tally *tallies;
    struct log_overview *overview;
    bool *rule_was_seen;
    size_t shown, damaged;
};

static bool is_selected(const struct reading *reading, struct json_object *change)
{
    return !reading->rules.count || strings_has(&reading->rules, record_text(change, "rule"));
}

static bool has_selected_change(struct reading *reading, struct json_object *record)
{
    bool found = !reading->rules.count;
    for (size_t i = 0; i < reading->rules.count; i++)
        for (size_t j = 0; j < record_count(record, "changes"); j++)
            if (equal(reading->rules.items[i], record_text(record_item(record, "changes", j), "rule")))
                found = reading->rule_was_seen[i] = true;
    return found;
}

static bool mentions(struct json_object *record, const char *text)
{
    for (size_t i = 0; i < record_count(record, "argv_in"); i++) {
        const char *word = json_bytes(record_item(record, "argv_in", i));
        if (word && strstr(word, text))
            return true;
    }
    return strstr(record_text(record, "tool"), text) || strstr(record_text(record, "cwd"), text);
}

static bool passes_filters(struct reading *reading, struct json_object *record)
{
    time_t time = 0;
    parse_timestamp(record_text(record, "time"), &time);
    return has_selected_change(reading, record) && (!since_text || time >= reading->since) &&
           (!until_text || time <= reading->until) && (!wanted_text || mentions(record, wanted_text));
}

static struct tally *tally_of(struct reading *reading, const char *rule)
{
    struct tally *tally;
    LL_FOREACH (reading->tallies, tally)
        if (equal(tally->rule, rule))
            return tally;
    tally = calloc(1, sizeof *tally + strlen(rule) + 1);
    if (!tally)
        fail(EXIT_NO_MEMORY, "out of memory");
    memcpy(tally->rule, rule, strlen(rule));
    LL_APPEND(reading->tallies, tally);
    return tally;
}

static void count_record(struct reading *reading, struct json_object *record)
{
    struct string_set *counted = NULL;
    for (size_t i = 0; i < record_count(record, "changes"); i++) {
        struct json_object *change = record_item(record, "changes", i);
        if (!is_selected(reading, change))
            continue;
        struct tally *tally = tally_of(reading, record_text(change, "rule"));
        tally->changes++;
        tally->calls += string_set_add(&counted, tally->rule);
    }
}

static void show_record(struct reading *reading, struct json_object *record)
{
    const char *mode = record_text(record, "mode");
    if (as_summary) {
        count_record(reading, record);
    } else if (as_json) {
        fputs(json_line(json_object_get(record)).data, stdout);
    } else if (!in_full) {
        log_overview_add(reading->overview, record);
    } else {
        printf("%s%s  in %s%s\n", reading->shown ? "\n" : "", styled(STYLE_BOLD, record_text(record, "time")),
               printable(record_text(record, "cwd")),
               equal(mode, "audit")    ? "  (audit: not changed)"
               : equal(mode, "strict") ? "  (strict: refused)"
                                       : "");
        print_commands(record);
        print_changes(record);
        print_warnings(record);
    }
    reading->shown++;
}

static void read_line(struct reading *reading, const char *text, size_t size)
{
    struct log_line line = {text, text + size, .is_damaged = false};
    void *mark = alloc_mark();
    for (struct json_object *record; (record = log_line_next(&line)); json_object_put(record))
        if (passes_filters(reading, record))
            show_record(reading, record);
    alloc_release(mark);
    reading->damaged += line.is_damaged;
}

static void read_log(struct reading *reading, const char *path, bool must_exist)
{
    FILE *file = equal(path, "-") ? stdin : fopen(path, "re");
    if (!file && errno == ENOENT && !must_exist)
        return;
    char *line = NULL;
    size_t room = 0;
    reading->damaged = 0;
    for (ssize_t size; file && (size = getline(&line, &room, file)) > 0;)
        read_line(reading, line, (size_t)size);
    free(line);
    if (!file || ferror(file))
        fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    fclose(file);
    if (reading->damaged)
        say("skipped %zu damaged line%s in %s", reading->damaged, reading->damaged == 1 ? "" : "s", path);
}

/* The log PATH, unless it is another user's, and the users' own files beside it. */
static void read_shared_log(struct reading *reading, const char *path, bool is_operand, bool has_substitute)
{
    struct strings own_logs = equal(path, "-") ? (struct strings){0} : logs_beside(path);
    if (!(own_logs.count || has_substitute) || access(path, R_OK) == 0)
        read_log(reading, path, is_operand);
    for_each_string (log, own_logs)
        read_log(reading, log, false);
}

static void read_log_of_settings(struct reading *reading, const struct settings *settings, const char *path)
{
    if (settings->log)
        read_shared_log(reading, settings->log, false, !equal(path, settings->log));
    if (is_default_log(settings, path)) {
        read_log(reading, format("%s" ROTATED_LOG_SUFFIX, path), false);
        read_log(reading, path, false);
    }
}

static int by_calls(const struct tally *a, const struct tally *b)
{
    return a->calls == b->calls ? strcmp(a->rule, b->rule) : a->calls < b->calls ? 1 : -1;
}

static void print_summary(struct reading *reading)
{
    struct json_object *rules = json_object_new_array();
    LL_SORT(reading->tallies, by_calls);
    if (!as_json && reading->tallies)
        puts(styled(STYLE_DIM, format("%-24s %8s %8s", "rule", "calls", "changes")));
    for (struct tally *tally = reading->tallies, *next; tally; tally = next) {
        struct json_object *row = json_object_new_object();
        json_set(row, "rule", json_text(tally->rule));
        json_set(row, "calls", json_object_new_uint64(tally->calls));
        json_set(row, "changes", json_object_new_uint64(tally->changes));
        json_object_array_add(rules, row);
        if (!as_json)
            printf("%-24s %8zu %8zu\n", printable(tally->rule), tally->calls, tally->changes);
        next = tally->next;
        free(tally);
    }
    struct buffer line = json_line(rules);
    if (as_json)
        fputs(line.data, stdout);
}

static struct strings selected_rules(void)
{
    struct strings lists = strings_of(rule_lists);
    char *ids = text_lower(strings_join(&lists, ","));
    for (char *at = ids; (at = strchr(at, '_'));)
        *at = '-';
    return text_split(ids, LIST_SEPARATORS);
}

static int print_log(const struct strings *operands)
{
    struct strings env = env_current();
    const struct settings *settings = settings_load(&built_in_rules, &env);
    struct reading reading = {.rules = selected_rules()};
    reading.rule_was_seen = alloc(reading.rules.count * sizeof *reading.rule_was_seen);
    reading.overview = log_overview_new(&reading.rules);
    reading.since = since_text ? time_argument("--since", since_text, false) : 0;
    reading.until = until_text ? time_argument("--until", until_text, true) : 0;

    const char *path = operands->count ? operands->items[0] : log_path(settings, &env);
    if (!path)
        fail(EXIT_USAGE, "the log is not a file (HIPSHIM_LOG is %s); name one to read",
             settings->log ? settings->log : "unset, and so is HOME");
    if (operands->count)
        read_shared_log(&reading, path, true, false);
    else
        read_log_of_settings(&reading, settings, path);
    /* A log may name rules that no longer exist, so an id is validated only if it matched no record. */
    for (size_t i = 0; i < reading.rules.count; i++)
        if (!reading.rule_was_seen[i])
            registry_require(&settings->registry, reading.rules.items[i], "--rule");
    log_overview_finish(reading.overview);
    if (as_summary)
        print_summary(&reading);
    if (!reading.shown)
        say("no changes%s in %s", rule_lists || wanted_text || since_text || until_text ? " match" : "",
            path);
    return 0;
}

static const struct poptOption options[] = {
    {"full", 0, POPT_ARG_NONE, &in_full, 0, "show each command whole, before and after", NULL},
    {"json", 0, POPT_ARG_NONE, &as_json, 0, "print JSON: a record a line, or the summary", NULL},
    {"summary", 0, POPT_ARG_NONE, &as_summary, 0, "count calls and changes by rule", NULL},
    {"rule", 0, POPT_ARG_ARGV, &rule_lists, 0, "only calls in which one of these rules fired", "IDS"},
    {"match", 0, POPT_ARG_STRING, &wanted_text, 0, "only calls with this text in their words or their folder",
     "TEXT"},
    {"since", 0, POPT_ARG_STRING, &since_text, 0, "only from then on: 30m, 2h, 1d, or a date and time",
     "TIME"},
    {"until", 0, POPT_ARG_STRING, &until_text, 0, "only up to then", "TIME"},
    POPT_TABLEEND,
};

SUBCOMMAND(log_subcommand) = {
    .name = "log",
    .operands = "[FILE]",
    .summary = "Show which rules changed what, with warnings and retries",
    .options = options,
    .most_operands = 1,
    .run = print_log,
};
