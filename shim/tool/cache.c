#include "store/cache.h"
#include "base/environment.h"
#include "base/json_text.h"
#include "base/message.h"
#include "config/settings.h"
#include "rules/built_in.h"
#include "store/cache_trim.h"
#include "tool/cli.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    JSON_VERSION = 2
};

static int clears, as_json;

static const struct {
    const char *key, *label;
} parts[CACHE_PART_COUNT] = {
    [CACHE_PART_FILES] = {"generated_files", "generated files"},
    [CACHE_PART_FACTS] = {"toolchain_answers", "toolchain queries"},
    [CACHE_PART_CODE] = {"compiled_code", "compiled code"},
    [CACHE_PART_OVERLAYS] = {"overlays", "overlays"},
};

struct report {
    const char *dir;
    long long size, limit, part_sizes[CACHE_PART_COUNT];
};

static const char *size_text(long long bytes)
{
    const char *unit = "KMGT";
    double size = (double)bytes / 1024;
    for (; size >= 1024 && unit[1]; unit++)
        size /= 1024;
    return format("%.1f %ciB", size, *unit);
}

static void print_text(const struct report *report)
{
    printf("Folder      %s\nSize        %s of %s\n", printable(report->dir), size_text(report->size),
           size_text(report->limit));
    for (size_t i = 0; i < CACHE_PART_COUNT; i++)
        printf("  %-21s %s\n", parts[i].label, size_text(report->part_sizes[i]));
    if (clears && report->part_sizes[CACHE_PART_OVERLAYS])
        printf("The overlays were kept, since build folders may name them. To remove them, delete "
               "%s/" CACHE_OVERLAYS ".\n",
               printable(report->dir));
}

static void print_json(const struct report *report)
{
    struct json_object *object = json_object_new_object(), *sizes = json_object_new_object();
    json_set(object, "version", json_object_new_int(JSON_VERSION));
    json_set(object, "folder", json_text(report->dir));
    json_set(object, "size", json_object_new_int64(report->size));
    json_set(object, "limit", json_object_new_int64(report->limit));
    for (size_t i = 0; i < CACHE_PART_COUNT; i++)
        json_set(sizes, parts[i].key, json_object_new_int64(report->part_sizes[i]));
    json_set(object, "sizes", sizes);
    fputs(json_line(object).data, stdout);
}

static int show_cache(const struct strings *operands)
{
    (void)operands;
    struct strings env = env_current();
    struct report report = {.limit = settings_load(&built_in_rules, &env)->cache_size};
    const char *top = cache_dir(&env, "");
    if (!top)
        fail(EXIT_FAILURE,
             "there is no usable cache folder; set XDG_CACHE_HOME to a folder that only you can write");
    report.dir = dir_name(top);
    cache_trim(&env, clears ? -1 : report.limit);
    const struct cache_entry *entries = cache_entries(&env);
    report.size = cache_size(entries);
    for (const struct cache_entry *entry = entries; entry; entry = entry->next)
        report.part_sizes[entry->part] += entry->size;
    (as_json ? print_json : print_text)(&report);
    return 0;
}

static const struct poptOption options[] = {
    {"clear", 0, POPT_ARG_NONE, &clears, 0, "remove everything except overlays and what a running build uses",
     NULL},
    {"json", 0, POPT_ARG_NONE, &as_json, 0, "print JSON", NULL},
    POPT_TABLEEND,
};

SUBCOMMAND(cache_command) = {
    .name = "cache",
    .operands = "",
    .summary = "Show the cache's size, or empty it",
    .options = options,
    .run = show_cache,
};
